import { LRUCache } from "lru-cache";
import { Problem } from "@/lib/errors";
import type { Digest } from "@/lib/receipt/format";
import { digestOf } from "../evidence";
import { type Suite, suiteSchema } from "./format";
import { invalidFile } from "./invalid-file";
import { readStrictFile } from "./strict-file";

export const MAX_SUITE_BYTES = 4 * 2 ** 20;

/** A monitor reads the same file on every run. */
const parsed = new LRUCache<Digest, Suite>({ maxSize: 32 * 2 ** 20 });

/** The pin of a file. */
export const pinOf = (bytes: Uint8Array): string => digestOf(bytes).slice("sha256:".length);

/** Reads a pinned spec or a suite, JSON or YAML. Throws a `Problem` that names each fault's place. */
export function parseSuite(bytes: Uint8Array, name: string, digest = digestOf(bytes)): Suite {
  const known = parsed.get(digest);
  if (known) return known;
  if (bytes.length > MAX_SUITE_BYTES)
    throw new Problem("too-large", `${name} is larger than the limit of ${MAX_SUITE_BYTES / 2 ** 20} MB.`);
  const file = readStrictFile(bytes, name, "a suite");

  const { data, error } = suiteSchema.safeParse(file.value, { jitless: true });
  if (data) {
    parsed.set(digest, data, { size: bytes.length });
    return data;
  }
  throw invalidFile(`${name} is not a valid suite`, error, file.lineOf);
}
