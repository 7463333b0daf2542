import { chmod, mkdir, readdir } from "node:fs/promises";
import { messageOf, Problem } from "@/lib/errors";

/** Makes the data folder owner-only. One that holds other things may be shared, so it is left as it is. */
export async function prepareDataFolder(folder: string): Promise<void> {
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    if ((await readdir(folder)).length === 0) await chmod(folder, 0o700);
  } catch (error) {
    throw new Problem(
      "bad-input",
      `The data folder ${folder} cannot be used (${messageOf(error)}); set ASSAY_DATA_DIR.`,
    );
  }
}
