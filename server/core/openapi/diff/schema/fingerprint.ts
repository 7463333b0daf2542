import { createHash } from "node:crypto";
import { once } from "../../shape";
import { textOfLimits } from "./limits";
import { type Schema, textOfValue } from "./schema";
import { choicesOf, type Variant } from "./variants";

/** Schemas may be circular, so a fingerprint sees only this deep. It picks which to compare, and hides no change. */
const DEPTH = 6;

/** The properties that have one allowed value, which is how the variants of a union are usually told apart. */
export const tagsOf = once(({ schema }: Variant): Map<string, string> => {
  const tags = new Map<string, string>();
  for (const [name, property] of schema.properties) {
    if (property.values("enum").length + property.values("const").length === 0) continue;
    const [only, another] = choicesOf(property).variants;
    if (only?.values?.length === 1 && !another) tags.set(name, only.values[0] as string);
  }
  return tags;
});

/** What a variant says by itself, without looking into its members. */
export const outlineOf = once((variant: Variant): string => {
  const { type, values, limits, schema } = variant;
  const members = type === "object" && [
    [...schema.properties.keys()],
    [...new Set(schema.required)].sort(),
    [...tagsOf(variant)],
  ];
  return JSON.stringify([type, values, textOfLimits(limits), members, schema.unresolved]);
});

const printsByDepth = once((_schema: Schema): string[] => []);

export function fingerprintOf(variant: Variant, depth = DEPTH): string {
  const { schema, type } = variant;
  if (depth === 0 || (type !== "array" && type !== "object")) return outlineOf(variant);
  const inner =
    type === "array" ? [schema.under("items")] : [...schema.properties.values(), schema.under("additionalProperties")];
  return outlineOf(variant) + inner.map((member) => schemaFingerprint(member, depth - 1));
}

export function schemaFingerprint(schema: Schema, depth = DEPTH): string {
  const prints = printsByDepth(schema);
  if (prints[depth] === undefined) {
    const { variants, nullable } = choicesOf(schema);
    const text = `${nullable} ${schema.values("default").slice(0, 1).map(textOfValue)} ${variants.map((variant) => fingerprintOf(variant, depth)).sort()}`;
    prints[depth] = createHash("sha256").update(text).digest("base64");
  }
  return prints[depth];
}
