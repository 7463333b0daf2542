import { randomInt } from "node:crypto";
import { Problem } from "@/lib/errors";
import { gradeLive } from "@/server/core/grade/run-live";
import { documentSource, namedOrigins, originsOf } from "./documents";
import { finish, type GradeOutputOptions } from "./grade-output";
import { withProgress } from "./progress";

interface GradeOptions extends GradeOutputOptions {
  spec?: string;
  baseUrl?: string;
  header?: string[];
  seed?: number;
}

function parseHeader(line: string): [string, string] {
  const [, name, value] = /^\s*([^\s:]+)\s*:\s*(.*\S)\s*$/s.exec(line) ?? [];
  // The line is not repeated, since it may hold a secret.
  if (!name || !value) throw new Problem("bad-input", "A --header must look like 'Name: value', with a value.");
  return [name, value];
}

export async function grade(target: string, options: GradeOptions): Promise<number> {
  const { spec, baseUrl, header, seed = randomInt(2 ** 31) } = options;
  const allow = namedOrigins(...originsOf(target), ...(baseUrl === undefined ? [] : originsOf(baseUrl)), spec);
  const headers = header && Object.fromEntries(header.map(parseHeader));
  const document = spec === undefined ? undefined : await documentSource(spec);
  const request = { mode: "live", target, spec: document, baseUrl, headers, seed } as const;
  return finish(await withProgress((onProgress) => gradeLive(request, { allow, onProgress })), options);
}
