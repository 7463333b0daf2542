import { getSystemErrorMap } from "node:util";
import { messageOf } from "@/lib/errors";

/** "no such file or directory", without the code and call that Node puts around it. */
export const describeFileError = (error: unknown): string =>
  getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? messageOf(error);
