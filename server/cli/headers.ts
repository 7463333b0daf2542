import { Problem } from "@/lib/errors";

function parseHeader(line: string): [string, string] {
  const [, name, value] = /^\s*([^\s:]+)\s*:\s*(.*\S)\s*$/s.exec(line) ?? [];
  // The line is not repeated, since it may hold a secret.
  if (!name || !value) throw new Problem("bad-input", "A --header must look like 'Name: value', with a value.");
  return [name, value];
}

export const parseHeaders = (lines: string[] | undefined): Record<string, string> | undefined =>
  lines && Object.fromEntries(lines.map(parseHeader));
