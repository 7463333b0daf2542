import { arrayOf, isObject, type JsonObject, objectOf } from "@/lib/json";
import type { Node } from "../node";
import { FORMATS } from "./assertions";

/**
 * One schema object's own keywords as JSON Schema 2020-12, whatever its dialect. Each subschema is replaced by its
 * index, under `descend` or `satisfies`, so that it is compiled only when a value reaches it.
 */
export interface Translation {
  schema: JsonObject;
  subschemas: Node[];
  doubt: string | undefined;
}

const TYPES = new Set<unknown>(["array", "boolean", "integer", "null", "number", "object", "string"]);
const COUNTS = ["minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"];
const BOUNDS = [
  ["minimum", "exclusiveMinimum"],
  ["maximum", "exclusiveMaximum"],
] as const;

const isSchema = (value: unknown): boolean => isObject(value) || typeof value === "boolean";

export function translate(node: Node, canRun: (pattern: string) => boolean): Translation {
  const written = objectOf(node.value);
  const translation: Translation = { schema: {}, subschemas: [], doubt: undefined };
  const { schema, subschemas } = translation;
  const descend = (subschema: Node) => ({ descend: subschemas.push(subschema) - 1 });
  const satisfies = (subschema: Node) => ({ satisfies: subschemas.push(subschema) - 1 });
  const descendEach = (keyword: string) =>
    Object.fromEntries(
      Object.keys(objectOf(written[keyword]))
        .sort()
        .map((name) => [name, descend(node.get(keyword).get(name))]),
    );

  const types = [written.type ?? []].flat().map((type) => type ?? "null");
  if (types.length > 0 && types.every((type) => TYPES.has(type))) schema.type = [...new Set(types)];
  else if (types.length > 0 && written.type !== "file") translation.doubt = `The type at #${node.pointer} is unknown.`;
  Object.assign(schema, valueKeywords(written, types), numberKeywords(written));

  if (written.properties) schema.properties = descendEach("properties");
  const unrunnable = Object.keys(objectOf(written.patternProperties)).find((pattern) => !canRun(pattern));
  if (unrunnable === undefined) {
    if (written.patternProperties) schema.patternProperties = descendEach("patternProperties");
    if (constrains(written.additionalProperties))
      schema.additionalProperties = descend(node.get("additionalProperties"));
  } else translation.doubt = unrunnablePattern(node);
  if (isObject(written.propertyNames)) schema.propertyNames = satisfies(node.get("propertyNames"));

  const [tuple, rest] = Array.isArray(written.items) ? ["items", "additionalItems"] : ["prefixItems", "items"];
  if (arrayOf(written[tuple]).length > 0) schema.prefixItems = node.get(tuple).children().map(descend);
  if (constrains(written[rest])) schema.items = descend(node.get(rest));
  if (isSchema(written.contains)) {
    schema.contains = satisfies(node.get("contains"));
    for (const count of ["minContains", "maxContains"])
      if (Number.isInteger(written[count])) schema[count] = written[count];
  }
  if (written.$dynamicRef) translation.doubt = `The $dynamicRef at #${node.pointer} was not followed.`;
  return translation;
}

export const unrunnablePattern = (node: Node): string => `A pattern at #${node.pointer} cannot be run safely.`;

export const constrains = (subschema: unknown): boolean => subschema === false || isObject(subschema);

function valueKeywords(written: JsonObject, types: unknown[]): JsonObject {
  const schema: JsonObject = {};
  const values = Object.hasOwn(written, "const") ? [written.const] : arrayOf(written.enum);
  if (values.length > 0) {
    // In YAML, `enum: [1, true]` under `type: string` is a forgotten pair of quotes.
    const unquoted = types.includes("string") ? values.filter((value) => /^(number|boolean)$/.test(typeof value)) : [];
    schema.enum = [...values, ...unquoted.map(String)];
  }
  if (typeof written.format === "string" && Object.hasOwn(FORMATS, written.format)) schema.format = written.format;
  for (const count of COUNTS) if (Number.isInteger(written[count])) schema[count] = written[count];
  if (written.uniqueItems === true) schema.uniqueItems = true;
  return schema;
}

function numberKeywords(written: JsonObject): JsonObject {
  const schema: JsonObject = {};
  for (const [inclusive, exclusive] of BOUNDS) {
    if (Number.isFinite(written[inclusive])) schema[inclusive] = written[inclusive];
    const limit = written[exclusive] === true ? written[inclusive] : written[exclusive];
    if (typeof limit !== "number" || !Number.isFinite(limit)) continue;
    // Past 2^53 a value just inside the limit is parsed as the limit itself.
    const isExact = Math.abs(limit) <= Number.MAX_SAFE_INTEGER;
    if (written[exclusive] === true) delete schema[inclusive];
    schema[isExact ? exclusive : inclusive] = limit;
  }
  if (Number.isFinite(written.multipleOf) && Number(written.multipleOf) > 0) schema.multipleOf = written.multipleOf;
  return schema;
}
