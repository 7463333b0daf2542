import { objectOf } from "@/lib/json";
import { type Both, each, type Pairing } from "../pairing";
import { listed, quoted, shortened } from "../wording";
import { compareArrays, compareObjects } from "./compare-members";
import { compareValues } from "./compare-values";
import type { Findings } from "./findings";
import { schemaFingerprint, tagsOf } from "./fingerprint";
import { familyOf, matchVariants, nameOf } from "./match";
import { type Schema, textOfValue } from "./schema";
import { choicesOf, type Variant } from "./variants";

/** Whether a change to one of these allows more or less cannot be told in general. */
const CONDITIONS = ["not", "if", "then", "else", "contains", "propertyNames"];

const typesOf = (variants: Variant[]) =>
  [...new Set(variants.map(({ type }) => type))].sort().join(" or ") || "nothing";

function describe(variant: Variant): string {
  const [tag] = tagsOf(variant);
  const name = nameOf(variant);
  if (name) return quoted(name);
  if (tag) return `with ${shortened(tag.join(" "))}`;
  const { properties } = variant.schema;
  return properties.size > 0 ? `with ${listed([...properties.keys()])}` : `of type ${variant.type}`;
}

function compareTypes(schemas: Both<Schema>, { pairs, removed, added }: Pairing<Variant>, { report }: Findings): void {
  const [olds, news] = each(schemas, (schema) => choicesOf(schema).variants);
  const [oldFamilies, newFamilies] = each([olds, news], (variants) => new Set(variants.map(familyOf)));
  const places = each(schemas, (schema) => schema.place());
  const retyped = pairs.filter(([before, after]) => before.type !== after.type).map(([before]) => before.type);
  // Where any value is allowed, no other type is lost or gained.
  const lost = newFamilies.has("any") ? [] : removed;
  const gained = oldFamilies.has("any") ? [] : added;

  const narrowed = retyped.includes("number") || lost.some((variant) => !newFamilies.has(familyOf(variant)));
  const widened = retyped.includes("integer") || gained.some((variant) => !oldFamilies.has(familyOf(variant)));
  if (narrowed || widened) {
    const rule = narrowed && widened ? "type-changed" : narrowed ? "type-narrowed" : "type-widened";
    report(rule, `Its type changed from ${typesOf(olds)} to ${typesOf(news)}.`, places);
  }
  for (const variant of lost.filter((variant) => newFamilies.has(familyOf(variant)))) {
    report("variant-removed", `The variant ${describe(variant)} was removed.`, [variant.schema.parts[0], places[1]]);
  }
  for (const variant of gained.filter((variant) => oldFamilies.has(familyOf(variant)))) {
    report("variant-added", `A variant ${describe(variant)} was added.`, [places[0], variant.schema.parts[0]]);
  }
}

function compareNull(schemas: Both<Schema>, { report }: Findings): void {
  const [before, after] = each(schemas, choicesOf);
  if (before.nullable === after.nullable) return;
  if ((before.nullable ? after : before).variants.some(({ type }) => type === "any")) return;
  const places = each(schemas, (schema) => schema.place("nullable"));
  if (after.nullable) report("null-added", "It can now be null.", places);
  else report("null-removed", "It can no longer be null.", places);
}

function compareAnnotations(schemas: Both<Schema>, { report }: Findings): void {
  const at = (keyword: string) => each(schemas, (schema) => schema.place(keyword));
  const [was, is] = each(schemas, (schema) => schema.values("default").slice(0, 1).map(textOfValue)[0]);
  // A default that is only now written down is most likely the one that always applied.
  if (was !== undefined && was !== is) {
    report(
      "default-changed",
      `Its default changed from ${shortened(was)} to ${shortened(is ?? "none")}.`,
      at("default"),
    );
  }
  const [oldTag, newTag] = each(schemas, (schema) => {
    const [discriminator] = schema.values("discriminator");
    return objectOf(discriminator).propertyName ?? discriminator;
  });
  if (typeof oldTag === "string" && typeof newTag === "string" && oldTag !== newTag) {
    report(
      "discriminator-changed",
      `Its discriminator changed from ${quoted(oldTag)} to ${quoted(newTag)}.`,
      at("discriminator"),
    );
  }
  if (schemas[1].is("deprecated") && !schemas[0].is("deprecated")) {
    report("schema-deprecated", "It is now deprecated.", at("deprecated"));
  }
}

function conditionsOf(schema: Schema): Map<string, string> {
  const conditions = new Map<string, string>();
  for (const keyword of CONDITIONS) {
    if (schema.values(keyword).length > 0) conditions.set(keyword, schemaFingerprint(schema.under(keyword)));
  }
  for (const value of schema.values("dependentRequired")) conditions.set("dependentRequired", textOfValue(value));
  return conditions;
}

function compareConditions(schemas: Both<Schema>, { report }: Findings): void {
  const [before, after] = each(schemas, conditionsOf);
  for (const keyword of new Set([...before.keys(), ...after.keys()])) {
    if (before.get(keyword) === after.get(keyword)) continue;
    report(
      "condition-changed",
      `Its "${keyword}" condition changed.`,
      each(schemas, (schema) => schema.place(keyword)),
    );
  }
}

/** The references that lead nowhere in a schema or in its branches. */
export const unresolvedIn = (whole: Schema): string[] =>
  whole.unions.length === 0
    ? whole.unresolved
    : [...new Set(choicesOf(whole).variants.flatMap(({ schema }) => schema.unresolved))].sort();

/** Compares two schemas one level deep. */
export function compareSchemas(schemas: Both<Schema>, findings: Findings): void {
  const [wasUnknown, isUnknown] = each(schemas, unresolvedIn);
  if (wasUnknown.join() !== isUnknown.join()) {
    const message = `It could not be compared, because ${listed([...wasUnknown, ...isUnknown])} did not resolve.`;
    findings.report(
      "schema-unresolved",
      message,
      each(schemas, (schema) => schema.place()),
    );
    return;
  }
  const matched = matchVariants(each(schemas, (schema) => choicesOf(schema).variants));
  compareTypes(schemas, matched, findings);
  compareNull(schemas, findings);
  compareAnnotations(schemas, findings);
  for (const variants of matched.pairs) {
    const own = each(variants, ({ schema }) => schema);
    compareValues(variants, findings);
    compareConditions(own, findings);
    if (variants[0].type === "object") compareObjects(own, findings);
    if (variants[0].type === "array") compareArrays(own, findings);
  }
}
