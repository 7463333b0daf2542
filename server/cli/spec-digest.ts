import { pinOf } from "@/server/core/suite/parse";
import { readInput } from "./files";
import { emit } from "./output";

export async function specDigest(path: string): Promise<number> {
  await emit(pinOf((await readInput(path)).bytes), {});
  return 0;
}
