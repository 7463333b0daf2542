import { z } from "zod";
import { Problem } from "@/lib/errors";
import { isObject, type JsonObject, objectOf } from "@/lib/json";
import { PRICED_INPUT, type UseCase } from "./use-case";

export type Declaration = Omit<UseCase, "handler">;

/** A use case with a route, as REST, our OpenAPI document and MCP all present it. */
export interface Endpoint<Declared extends Declaration = UseCase> {
  useCase: Declared;
  method: string;
  /** Below `/api/v1`. */
  path: string;
  pathParameters: string[];
  tool: string;
  /** JSON Schemas of an object, with nothing behind a `$ref`. */
  input: JsonObject;
  output: JsonObject;
  /** The names that `fields` may choose among, for a list; empty for anything else. */
  itemFields: string[];
}

/** Some hosts refuse every tool of a server when one array in its schemas has no `items`. */
const ANY_JSON = { type: ["object", "array", "string", "number", "boolean", "null"], items: {} };

/** The only recursive type is "any JSON", which clients understand better as no constraint at all. */
function withoutDefinitions(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutDefinitions);
  if (!isObject(value)) return value;
  const { $defs: _defs, $schema: _dialect, $ref, ...rest } = value;
  const any = $ref === undefined ? {} : ANY_JSON;
  const kept = Object.entries(rest).filter(
    ([key, member]) => !(/imum$/.test(key) && Math.abs(Number(member)) === Number.MAX_SAFE_INTEGER),
  );
  return {
    ...any,
    ...Object.fromEntries(
      kept.map(([key, member]) => [
        key,
        key === "properties" ? mapValues(member, withoutDefinitions) : withoutDefinitions(member),
      ]),
    ),
  };
}

const mapValues = (object: unknown, map: (value: unknown) => unknown) =>
  Object.fromEntries(Object.entries(objectOf(object)).map(([key, value]) => [key, map(value)]));

/** An answer is described as its reader takes it in: a later version may add fields. */
const schemaOf = (type: z.ZodType): JsonObject => ({
  type: "object",
  ...objectOf(withoutDefinitions(z.toJSONSchema(type, { io: "input", unrepresentable: "any" }))),
});

export const propertiesOf = (schema: unknown): Record<string, JsonObject> =>
  objectOf(objectOf(schema).properties) as Record<string, JsonObject>;

export function endpointOf<Declared extends Declaration>(useCase: Declared): Endpoint<Declared> {
  const [method = "", path = ""] = useCase.route?.split(" ") ?? [];
  const [input, output] = [schemaOf(useCase.input), schemaOf(useCase.output)];
  if (useCase.price) input.properties = { ...propertiesOf(input), ...propertiesOf(schemaOf(PRICED_INPUT)) };
  const item = "nextCursor" in propertiesOf(output) ? objectOf(propertiesOf(output).items?.items) : {};
  const itemFields = Object.keys(propertiesOf(item));
  if (itemFields.length > 0) {
    // With `fields`, any of them may be left out.
    delete item.required;
    const description = `Comma-separated names of the fields that each item should have, from: ${itemFields.join(", ")}. All unless given.`;
    input.properties = { ...propertiesOf(input), fields: { type: "string", description } };
  }
  return {
    useCase,
    method,
    path,
    pathParameters: [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => name as string),
    tool: useCase.name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
    input,
    output,
    itemFields,
  };
}

/** Runs a use case for a program: a field that it does not know is an error, and `fields` trims a list's items. */
export async function perform(
  { input: schema, itemFields }: Endpoint<Declaration>,
  given: JsonObject,
  run: (input: JsonObject) => Promise<unknown>,
): Promise<JsonObject> {
  const known = Object.keys(propertiesOf(schema));
  const stranger = Object.keys(given).find((name) => !known.includes(name));
  if (stranger !== undefined)
    throw new Problem("bad-input", `There is no field "${stranger}" here; there are ${known.join(", ") || "none"}.`);
  if (itemFields.length === 0 || given.fields === undefined) return objectOf(await run(given));

  const { fields, ...input } = given;
  const chosen = String(fields)
    .split(",")
    .map((name) => name.trim());
  const unknown = chosen.find((name) => !itemFields.includes(name));
  if (unknown !== undefined)
    throw new Problem("bad-input", `fields names "${unknown}", and items have only ${itemFields.join(", ")}.`);
  const page = (await run(input)) as { items: JsonObject[] };
  return { ...page, items: page.items.map((item) => Object.fromEntries(chosen.map((name) => [name, item[name]]))) };
}
