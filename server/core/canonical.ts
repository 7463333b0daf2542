/// <reference lib="es2024.string" />
import canonicalize from "canonicalize";

const mendText = (_key: string, value: unknown) => (typeof value === "string" ? value.toWellFormed() : value);

/** The RFC 8785 form. That has no place for half a surrogate pair, which a target's JSON may hold, so it becomes U+FFFD. */
export function canonicalJson(value: unknown): string {
  try {
    return canonicalize(value) as string;
  } catch {
    return canonicalize(JSON.parse(JSON.stringify(value, mendText))) as string;
  }
}
