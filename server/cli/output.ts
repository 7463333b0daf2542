import { writeFile } from "node:fs/promises";
import { Problem } from "@/lib/errors";
import { describeFileError } from "./file-error";

export type Format = "text" | "md" | "json";

export interface OutputOptions {
  format: Format;
  out?: string;
}

export async function saveFile(path: string, content: string): Promise<void> {
  try {
    await writeFile(path, content);
  } catch (error) {
    throw new Problem("bad-input", `${path} could not be written: ${describeFileError(error)}.`);
  }
}

/** To `--out`, else to standard output. */
export async function emit(content: string, { out }: Pick<OutputOptions, "out">): Promise<void> {
  const text = content.endsWith("\n") ? content : `${content}\n`;
  if (out) await saveFile(out, text);
  else await new Promise((written) => process.stdout.write(text, written));
}

export const wantsColour = ({ out }: Pick<OutputOptions, "out">): boolean =>
  !out && process.stdout.isTTY === true && process.stdout.hasColors();
