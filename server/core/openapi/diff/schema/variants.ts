import { groupBy } from "@/lib/group-by";
import { arrayOf } from "@/lib/json";
import { once } from "../../shape";
import { type Limits, limitsOf, textOfLimits } from "./limits";
import { type Schema, textOfValue } from "./schema";

/** One kind of value that a schema allows: a single type, with no choice left in it. */
export interface Variant {
  /** A JSON type other than null, or "any". */
  type: string;
  schema: Schema;
  /** Its enum or const, each as text. */
  values: string[] | undefined;
  limits: Limits;
}

/** What a schema allows, the same whether it is written with `nullable`, a list of types, `oneOf` or `anyOf`. */
export interface Choices {
  variants: Variant[];
  nullable: boolean;
}

const MAX_COMBINATIONS = 64;
const JSON_TYPES = ["array", "boolean", "integer", "null", "number", "object", "string"];

/** The schemas that are left once a branch of every union is chosen. */
function alternativesOf(schema: Schema): Schema[] {
  if (schema.unions.length === 0) return [schema];
  const reached = new Set([schema]);
  for (const { index, parts, unions, unresolved } of reached) {
    const combinations = unions.reduce((product, union) => product * arrayOf(union.value).length, 1);
    // With too many combinations each union is taken alone, which still sees a change to any branch.
    const alone = combinations > MAX_COMBINATIONS;
    for (const union of alone ? unions : unions.slice(0, 1)) {
      const base = { parts, unresolved, unions: alone ? [] : unions.slice(1) };
      for (const branch of union.children()) reached.add(index.combine([branch], base));
    }
  }
  const alternatives = [...reached].filter(({ unions }) => unions.length === 0);
  const possible = alternatives.filter((alternative) => commonTypes(declaredTypes(alternative)).length > 0);
  return possible.length > 0 ? possible : alternatives;
}

function enumOf(schema: Schema): unknown[] | undefined {
  const lists = [...schema.values("enum").filter(Array.isArray), ...schema.values("const").map((value) => [value])];
  if (lists.length === 0) return undefined;
  return lists.reduce((common, list) => {
    const texts = new Set(list.map(textOfValue));
    return common.filter((value) => texts.has(textOfValue(value)));
  });
}

function typeOfValue(value: unknown): string {
  if (value === null) return "null";
  return Array.isArray(value) ? "array" : Number.isInteger(value) ? "integer" : typeof value;
}

const covers = (types: unknown[], type: string) =>
  types.includes(type) ||
  (type === "integer" && types.includes("number")) ||
  (type === "string" && types.includes("file"));

const declaredTypes = (schema: Schema) =>
  schema.values("type").map((type) => (Array.isArray(type) ? type : [type ?? "null"]));

const commonTypes = (lists: unknown[][]) => JSON_TYPES.filter((type) => lists.every((list) => covers(list, type)));

function typesOf(schema: Schema, values: unknown[] | undefined): string[] {
  if (schema.parts.some(({ value }) => value === false)) return [];
  const declared = declaredTypes(schema);
  const lists = declared.length === 0 && values ? [values.map(typeOfValue)] : declared;
  if (lists.length === 0) {
    const has = (keyword: string) => schema.values(keyword).length > 0;
    if (has("properties") || has("additionalProperties") || schema.required.length > 0) return ["object"];
    return has("items") || has("prefixItems") ? ["array"] : ["any"];
  }
  const common = commonTypes(lists);
  // Types that are misspelt or contradict each other are compared as they are written.
  if (common.length === 0) return [...new Set(lists.flat().map(String))].sort();
  return common.includes("number") ? common.filter((type) => type !== "integer") : common;
}

const isScalar = ({ type }: Variant) => type !== "object" && type !== "array" && type !== "any";

/** Several constants of one type are an enum, and nothing adds to a type that has no limits. */
function merged(variants: Variant[]): Variant[] {
  const [first] = variants;
  if (!first || variants.length === 1 || !isScalar(first)) return variants;
  const open = variants.filter(({ values }) => !values);
  const unlimited = open.find(({ limits }) => limits.size === 0);
  if (unlimited) return [unlimited];
  const enums = [...groupBy(variants, ({ values, limits }) => values && textOfLimits(limits)).values()].map(
    (group) => ({
      ...(group[0] as Variant),
      values: [...new Set(group.flatMap(({ values }) => values ?? []))].sort(),
    }),
  );
  return [...open, ...enums];
}

export const choicesOf = once((whole: Schema): Choices => {
  const variants: Variant[] = [];
  let nullable = false;
  for (const schema of alternativesOf(whole)) {
    const allowed = enumOf(schema);
    const types = typesOf(schema, allowed);
    nullable ||= types.includes("null") || schema.is("nullable") || schema.is("x-nullable");
    for (const type of types.filter((name) => name !== "null")) {
      const own = allowed?.filter(
        (value) => value !== null && (types.length === 1 || covers([type], typeOfValue(value))),
      );
      // `enum: [null]` is how OpenAPI 3.0 writes the null type.
      if (own?.length === 0 && allowed?.length) continue;
      variants.push({
        type,
        schema,
        values: own && [...new Set(own.map(textOfValue))].sort(),
        limits: limitsOf(schema, type),
      });
    }
  }
  return {
    nullable,
    variants: variants.length > 1 ? [...groupBy(variants, ({ type }) => type).values()].flatMap(merged) : variants,
  };
});
