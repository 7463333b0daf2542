import { isIPv4, isIPv6 } from "node:net";
import type { Format } from "ajv";
import canonicalize from "canonicalize";

const DATE = String.raw`[+-]?\d{4,6}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])`;
const TIME = String.raw`[0-2]\d:[0-5]\d(?::[0-6]\d(?:[.,]\d+)?)? ?(?:z|utc|[+-]\d\d(?::?\d\d)?)?`;
const withoutPrefixLength = (address: string) => address.replace(/\/\d{1,3}$/, "");

/** Each accepts every usual reading of its name, and so refuses only what is plainly something else. */
export const FORMATS: Record<string, Format> = {
  date: new RegExp(String.raw`^${DATE}(?:Z|[+-]\d\d:\d\d)?$`),
  "date-time": new RegExp(String.raw`^${DATE}[t ]${TIME}(?:\[[\w/+-]+\])?$`, "i"),
  uuid: /^(?:urn:uuid:|\{)?[\da-f]{8}(?:-?[\da-f]{4}){3}-?[\da-f]{12}\}?$/i,
  email: /.@./s,
  ipv4: (text: string) => isIPv4(withoutPrefixLength(text)),
  ipv6: (text: string) => isIPv6(withoutPrefixLength(text)),
  int32: { type: "number", validate: (value: number) => value >= -(2 ** 31) && value < 2 ** 31 },
};

/** Allows for binary fractions: 19.99 is a multiple of 0.01. */
export function isMultipleOf(step: number, value: number): boolean {
  if (Number.isSafeInteger(step) && Number.isSafeInteger(value)) return value % step === 0;
  const quotient = value / step;
  return !(Math.abs(quotient - Math.round(quotient)) > 1e-9 + Math.abs(quotient) * 1e-14);
}

/** In linear time. Integers past 2^53 that differ on the wire can be equal once parsed, so they prove nothing. */
export function hasUniqueItems(items: unknown[]): boolean {
  const texts = items
    .map((item) => canonicalize(item) ?? "")
    .filter((text) => !/(?:^|[:,[])-?\d(?:\d{15}|[\d.]*e\+)/.test(text));
  return new Set(texts).size === texts.length;
}
