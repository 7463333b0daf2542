import { compare, type Decimal, decimalOf, decimalText, MAX_DIGITS, parseDecimal } from "./decimal";

/** A provider's answer, with nothing rounded. */
export interface Value {
  /** RFC 8785, but for numbers, which keep every digit. Two values are the same when these are. */
  canonical: string;
  /** When the whole value is a number. */
  number?: Decimal;
  /** As an answer and a receipt hold it. */
  shown: unknown;
  /** For a schema: the nearest doubles, then those on the far side of each number that no double equals. */
  doubles: [nearest: unknown, beyond: unknown];
  /** `shown` is all of it. */
  isExact: boolean;
}

/** Its message completes "The value …". */
export class Unreadable extends Error {}

const MAX_DEPTH = 64;
/** Exact numbers are slow to read, and a value is repeated in the answer and the receipt. */
const MAX_LENGTH = 128 * 1024;

function nextDouble(value: number, direction: number): number {
  if (value === 0) return direction * Number.MIN_VALUE;
  const bits = new BigInt64Array(Float64Array.of(value).buffer).map(
    (all) => all + BigInt(direction * Math.sign(value)),
  );
  return new Float64Array(bits.buffer)[0] as number;
}

function numberOf(numeral: string): Value {
  const number = parseDecimal(numeral);
  if (!number) throw new Unreadable(`holds a number of more than ${MAX_DIGITS} digits`);
  const canonical = decimalText(number);
  const nearest = Math.max(-Number.MAX_VALUE, Math.min(Number(canonical), Number.MAX_VALUE));
  const error = compare(number, decimalOf(nearest));
  const isLong = Math.abs(nearest) > Number.MAX_SAFE_INTEGER && (error !== 0 || !/e/i.test(numeral));
  const asText = isLong || (nearest === 0 && error !== 0);
  return {
    canonical,
    number,
    shown: asText ? canonical : nearest,
    doubles: [nearest, error === 0 ? nearest : nextDouble(nearest, error)],
    isExact: error === 0 && !asText,
  };
}

function literalOf(token: string): Value {
  const shown: unknown = JSON.parse(token);
  if (/\p{Cs}/u.test(String(shown))) throw new Unreadable("holds half of a Unicode character");
  return { canonical: JSON.stringify(shown), shown, doubles: [shown, shown], isExact: true };
}

const containerOf = (canonical: string, parts: Value[], build: (members: unknown[]) => unknown): Value => ({
  canonical,
  shown: build(parts.map(({ shown }) => shown)),
  doubles: [build(parts.map(({ doubles }) => doubles[0])), build(parts.map(({ doubles }) => doubles[1]))],
  isExact: parts.every(({ isExact }) => isExact),
});

function objectOf(keysAndValues: Value[]): Value {
  const byKey = new Map<string, Value>();
  for (let index = 0; index < keysAndValues.length; index += 2)
    byKey.set(keysAndValues[index]?.shown as string, keysAndValues[index + 1] as Value);
  if (byKey.size * 2 < keysAndValues.length) throw new Unreadable("gives a key twice, so it has two readings");
  const members = [...byKey].sort(([a], [b]) => (a < b ? -1 : 1));
  return containerOf(
    `{${members.map(([key, { canonical }]) => `${JSON.stringify(key)}:${canonical}`).join(",")}}`,
    members.map(([, value]) => value),
    (values) => Object.fromEntries(members.map(([key], index) => [key, values[index]])),
  );
}

/** From the tokens of one JSON value. Throws `Unreadable`. */
export function valueOfTokens(tokens: string[]): Value {
  if (tokens.join("").length > MAX_LENGTH) throw new Unreadable(`is larger than ${MAX_LENGTH / 1024} KB`);
  let at = 0;
  function read(depth: number): Value {
    const token = tokens[at++] as string;
    if (token !== "{" && token !== "[") return /^[-\d]/.test(token) ? numberOf(token) : literalOf(token);
    if (depth === MAX_DEPTH) throw new Unreadable(`is nested more than ${MAX_DEPTH} levels deep`);
    const parts: Value[] = [];
    while (tokens[at] !== "}" && tokens[at] !== "]") parts.push(read(depth + 1));
    at++;
    if (token === "{") return objectOf(parts);
    return containerOf(`[${parts.map(({ canonical }) => canonical).join(",")}]`, parts, (items) => items);
  }
  return read(0);
}
