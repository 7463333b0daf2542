import { addressOf } from "./addresses";
import { Flaw } from "./files";
import type { Reply } from "./reply";

export interface LlmsTxt {
  /** Every address in it, with the text of the line that it is on. */
  links: { url: string; line: string }[];
}

const MAX_LINE = 2000;
const MAX_LINKS = 5000;
const ADDRESS = /\]\(<?([^\s()<>]+)|(https?:\/\/[^\s<>()[\]"'`]+)|(?:^|[\s`])(\/[\w./-]+)/g;

export function readLlmsTxt({ text, url }: Reply): LlmsTxt | Flaw {
  const lines = text.split(/\r\n?|\n/).map((line) => line.slice(0, MAX_LINE));
  const titled = lines.some(
    (line, at) => /^ {0,3}#[ \t]+\S/.test(line) || (/^=+\s*$/.test(line) && lines[at - 1]?.trim()),
  );
  if (!titled) return new Flaw("has no H1 heading");

  const links: LlmsTxt["links"] = [];
  for (const line of lines) {
    if (links.length >= MAX_LINKS) break;
    for (const [, linked, bare, path] of line.matchAll(ADDRESS)) {
      const address = addressOf((linked ?? bare ?? path)?.replace(/[.,;:]$/, ""), url);
      if (address) links.push({ url: address, line });
    }
  }
  const actionable = links.length > 0 || lines.some((line) => /^\s*```|`[^`]+`|^\s*(?:curl|npx) /.test(line));
  return actionable ? { links } : new Flaw("has a heading but no link or command to act on");
}
