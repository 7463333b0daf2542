import { randomUUID } from "node:crypto";
import { parseJson } from "@/lib/json";

// An integer too long for a double is held as a bigint, because a rounded id is another thing's.

export const JSON_STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
const STRING_OR_LONG_INTEGER = new RegExp(String.raw`${JSON_STRING}|(?<![\d.eE+-])-?\d{16,400}(?![\d.eE])`, "g");
/** Carries digits through JSON's own parser and printer, as a string that no other can be. */
const MARK = randomUUID();
const MARKED = new RegExp(String.raw`"${MARK}(-?\d+)"`, "g");

/** The number that a JSON numeral spells; undefined for any other text. */
export function numberSpelt(text: string): number | bigint | undefined {
  if (!/^-?(?:0|[1-9]\d{0,399})(?:\.\d+)?(?:[eE][+-]?\d+)?$/.test(text)) return undefined;
  const number = Number(text);
  if (/^-?\d+$/.test(text) && !Number.isSafeInteger(number)) return BigInt(text);
  return Number.isFinite(number) ? number : undefined;
}

/** Undefined when it is not JSON. `rounded` saves a parse for a caller that has done one. */
export function parseExactJson(text: string, rounded = parseJson(text)): unknown {
  if (rounded === undefined || !/\d{16}/.test(text)) return rounded;
  return JSON.parse(
    text.replace(STRING_OR_LONG_INTEGER, (token) => (token.startsWith('"') ? token : `"${MARK}${token}"`)),
    (_key, value) =>
      typeof value === "string" && value.startsWith(MARK) ? numberSpelt(value.slice(MARK.length)) : value,
  );
}

export function exactJson(value: unknown): string {
  try {
    return JSON.stringify(value);
  } catch {
    return JSON.stringify(value, (_key, member) => (typeof member === "bigint" ? MARK + member : member)).replace(
      MARKED,
      "$1",
    );
  }
}
