import type { Both } from "../pairing";
import type { Schema } from "./schema";

/** Also ends the walk of a value that YAML aliases make circular or vast. */
const MAX_VALUES = 2000;

/** A shortcut for most of any real document: two schemas that are written alike and refer to nothing cannot differ. */
export function isVerbatim([before, after]: Both<Schema>): boolean {
  let left = MAX_VALUES;
  const alike = (a: unknown, b: unknown): boolean => {
    if (typeof a !== "object" || typeof b !== "object" || !a || !b) return a === b;
    if (left-- < 0 || "$ref" in a || Array.isArray(a) !== Array.isArray(b)) return false;
    const [olds, news] = [a, b] as Record<string, unknown>[];
    const keys = Object.keys(a);
    return keys.length === Object.keys(b).length && keys.every((key) => alike(olds?.[key], news?.[key]));
  };
  const valuesOf = ({ parts, unions }: Schema) => [...parts, ...unions].map(({ value }) => value);
  return before.unresolved.length + after.unresolved.length === 0 && alike(valuesOf(before), valuesOf(after));
}
