import { isObject } from "@/lib/json";
import { numberSpelt } from "./exact-json";
import { booleanSpelt } from "./variables";

/** Expected text that has no type of its own, such as a CSV's cell. */
export class Untyped {
  constructor(readonly text: string) {}

  toJSON(): string {
    return this.text;
  }
}

export const isNumber = (value: unknown): value is number | bigint =>
  typeof value === "number" || typeof value === "bigint";

/** Whatever the order of keys. Untyped text equals the string, number, boolean or null that it spells. */
export function isEqual(seen: unknown, expected: unknown): boolean {
  if (expected instanceof Untyped) {
    const { text } = expected;
    if (isNumber(seen)) return isEqual(seen, numberSpelt(text));
    return typeof seen === "boolean" ? seen === booleanSpelt(text) : (seen === null ? "null" : seen) === text;
  }
  // A bigint and a double can be ordered, though they are never identical.
  if (isNumber(seen) && isNumber(expected)) return seen <= expected && seen >= expected;
  if (Array.isArray(seen) && Array.isArray(expected))
    return seen.length === expected.length && expected.every((item, index) => isEqual(seen[index], item));
  if (!isObject(seen) || !isObject(expected)) return seen === expected;
  const keys = Object.keys(expected);
  return (
    keys.length === Object.keys(seen).length &&
    keys.every((key) => Object.hasOwn(seen, key) && isEqual(seen[key], expected[key]))
  );
}
