import { dirname, resolve } from "node:path";
import { Problem } from "@/lib/errors";
import { objectOf } from "@/lib/json";
import { exactText, SUITE_DIGEST } from "@/lib/suite/stored";
import { parseSuite, pinOf } from "@/server/core/suite/parse";
import { readInput } from "./files";

export function textOfFile({ name, bytes }: { name: string; bytes: Uint8Array }): string {
  const text = exactText(bytes);
  if (text === undefined) throw new Problem("bad-input", `${name} is not UTF-8 text: save it as UTF-8.`);
  return text;
}

/** Puts a digest in place of each `suite` that is a path from the monitors file, and gives those files' texts. */
export async function withSuiteFiles(listed: unknown[], monitorsPath: string) {
  const files = new Map<string, { digest: string; text: string }>();
  const monitors: unknown[] = [];
  for (const monitor of listed) {
    const { suite: path } = objectOf(monitor);
    const isPath = typeof path === "string" && !SUITE_DIGEST.test(path.trim());
    if (isPath && !files.has(path)) {
      const file = await readInput(resolve(dirname(monitorsPath), path));
      // Here, so that a fault is told with its file's name.
      parseSuite(file.bytes, path);
      files.set(path, { digest: pinOf(file.bytes), text: textOfFile(file) });
    }
    monitors.push(isPath ? { ...objectOf(monitor), suite: files.get(path)?.digest } : monitor);
  }
  return { monitors, suites: files.size > 0 ? [...files.values()].map(({ text }) => text) : undefined };
}
