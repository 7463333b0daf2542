import type { RE2JS } from "re2js";

const MAX_PATTERN_LENGTH = 4_000;
const MAX_PROGRAM_SIZE = 20_000;

/** ECMAScript's `\s` beyond RE2's, which is ASCII without the vertical tab. */
const SPACES = String.raw`\s\x0b\p{Z}\x{feff}`;

/** Compiles for an engine whose time is linear in the text. Undefined when that cannot run it, as with lookaround. */
export function compilePattern(pattern: string): RE2JS | undefined {
  // Escaped surrogates mean UTF-16 units, and RE2 matches code points.
  if (pattern.length > MAX_PATTERN_LENGTH || /\\ud[89a-f]/i.test(pattern)) return undefined;
  // Required on first use: most replies meet no pattern.
  const { RE2JS }: typeof import("re2js") = require("re2js");
  try {
    const compiled = RE2JS.compile(RE2JS.translateRegExp(widenSpaces(withoutDelimiters(pattern))));
    return compiled.programSize() <= MAX_PROGRAM_SIZE ? compiled : undefined;
  } catch {
    return undefined;
  }
}

/** Python and .NET, whose frameworks copy their validators into contracts, take `\w` to cover every script. */
export const mayMeanAnyLetter = (pattern: string, value: string): boolean =>
  pattern.includes("\\w") && /[^\P{L}A-Za-z]/u.test(value);

/** `/^a+$/i` can match nothing as it stands, so its author meant a literal. */
function withoutDelimiters(pattern: string): string {
  const [, body, flags] = /^\/(\^.*|.*\$)\/([gimsu]*)$/.exec(pattern) ?? [];
  if (body === undefined) return pattern;
  const modes = flags?.replace(/[gu]/g, "");
  return modes ? `(?${modes})${body}` : body;
}

function widenSpaces(pattern: string): string {
  let inClass = false;
  return pattern.replace(/\\.|[[\]]/gs, (token) => {
    if (token === "[" || token === "]") inClass = token === "[";
    if (token !== "\\s") return token;
    return inClass ? SPACES : `[${SPACES}]`;
  });
}
