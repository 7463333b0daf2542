import type { Schema } from "./schema";

export interface Limit {
  /** The keyword that sets it. */
  keyword: string;
  /** Equal for equal limits. */
  text: string;
  /** For a bound: the greater is the stricter, and at the same value an exclusive one is. */
  strictness?: number;
  exclusive?: boolean;
}

/** By a name that both ways of writing a limit share, in a fixed order. */
export type Limits = Map<string, Limit>;

export const textOfLimits = (limits: Limits): string => [...limits].map(([name, { text }]) => `${name} ${text}`).join();

const SIZES: Record<string, string> = { string: "Length", array: "Items", object: "Properties" };

const numbersOf = (schema: Schema, keyword: string) =>
  schema.values(keyword).filter((value) => typeof value === "number");

/** `sign` is 1 for a lower bound and -1 for an upper one. */
function rangeEnd(schema: Schema, keyword: string, exclusiveKeyword: string, sign: number, isInteger: boolean) {
  const ends = schema.parts.flatMap((part) => [
    { keyword, value: part.at(keyword), exclusive: part.at(exclusiveKeyword) === true },
    { keyword: exclusiveKeyword, value: part.at(exclusiveKeyword), exclusive: true },
  ]);
  const limits = ends.flatMap(({ keyword, value, exclusive }): Required<Limit>[] => {
    if (typeof value !== "number") return [];
    const exact = value * sign;
    // Among integers, "above 0" is "at least 1".
    const strictness = isInteger ? (exclusive ? Math.floor(exact) + 1 : Math.ceil(exact)) : exact;
    const isOpen = exclusive && !isInteger;
    return [{ keyword, text: `${strictness * sign}${isOpen ? " (exclusive)" : ""}`, strictness, exclusive: isOpen }];
  });
  return limits.sort((a, b) => b.strictness - a.strictness || Number(b.exclusive) - Number(a.exclusive))[0];
}

function formatsOf(schema: Schema): unknown[] {
  if (schema.values("contentEncoding").includes("base64")) return ["byte"];
  const formats = schema.values("format");
  if (formats.length > 0) return formats;
  return schema.values("type").includes("file") || schema.values("contentMediaType").length > 0 ? ["binary"] : [];
}

/** The limits that bear on one type, the strictest of each where several parts set it. */
export function limitsOf(schema: Schema, type: string): Limits {
  const limits: Limits = new Map();
  const bearsOn = (...types: string[]) => type === "any" || types.includes(type);
  const setAll = (keyword: string, values: unknown[]) => {
    if (values.length > 0)
      limits.set(keyword, { keyword, text: [...new Set(values.map(String))].sort().join(" and ") });
  };

  if (bearsOn("number", "integer")) {
    const lower = rangeEnd(schema, "minimum", "exclusiveMinimum", 1, type === "integer");
    const upper = rangeEnd(schema, "maximum", "exclusiveMaximum", -1, type === "integer");
    if (lower) limits.set("minimum", lower);
    if (upper) limits.set("maximum", upper);
    setAll(
      "multipleOf",
      numbersOf(schema, "multipleOf").filter((step) => step !== 1 || type !== "integer"),
    );
  }
  for (const [sized, size] of Object.entries(SIZES)) {
    if (!bearsOn(sized)) continue;
    const least = Math.max(0, ...numbersOf(schema, `min${size}`));
    const most = Math.min(...numbersOf(schema, `max${size}`));
    if (least > 0) limits.set(`min${size}`, { keyword: `min${size}`, text: `${least}`, strictness: least });
    if (most < Infinity) limits.set(`max${size}`, { keyword: `max${size}`, text: `${most}`, strictness: -most });
  }
  if (bearsOn("array") && schema.is("uniqueItems")) setAll("uniqueItems", [true]);
  if (bearsOn("string")) setAll("pattern", schema.values("pattern"));
  if (bearsOn("string", "number", "integer")) setAll("format", formatsOf(schema));
  return limits;
}
