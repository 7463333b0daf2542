import { readFile } from "node:fs/promises";
import { Problem } from "@/lib/errors";
import { readStandardInput } from "./documents";
import { describeFileError } from "./file-error";

/** A file, or `-` for standard input. */
export async function readInput(path: string): Promise<{ name: string; bytes: Uint8Array }> {
  const name = path === "-" ? "standard input" : path;
  const bytes = await (path === "-" ? readStandardInput() : readFile(path)).catch((error) => {
    throw new Problem("bad-input", `${name || "A file with no name"} could not be read: ${describeFileError(error)}.`);
  });
  return { name, bytes };
}
