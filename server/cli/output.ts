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
  else await print(text);
}

async function print(text: string): Promise<void> {
  const error = await new Promise<NodeJS.ErrnoException | null | undefined>((written) =>
    process.stdout.write(text, written),
  );
  // A reader such as `head` may close the pipe early; the verdict still decides the exit code.
  if (error && error.code !== "EPIPE")
    throw new Problem("bad-input", `Standard output could not be written: ${describeFileError(error)}.`);
}

export const wantsColour = ({ out }: Pick<OutputOptions, "out">): boolean =>
  !out && process.stdout.isTTY === true && process.stdout.hasColors();
