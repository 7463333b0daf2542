import { arrayOf, isObject } from "@/lib/json";
import type { Operation, Parameter } from "../../../openapi/model";
import { shapeOf } from "../../../openapi/shape";
import { keyOf, stemOf, wordsOf } from "../../../openapi/words";
import { holdsPlaceholder } from "../../../transport/secrets";

/** Values by parameter. */
export type Arguments = Map<Parameter, unknown>;

/** OpenAPI says that these are described elsewhere, and to ignore parameters of these names. */
const DESCRIBED_ELSEWHERE = new Set(["accept", "content-type", "authorization"]);

export const requiredOf = ({ parameters }: Operation): Parameter[] =>
  parameters.filter(
    (parameter) =>
      parameter.in === "path" ||
      (parameter.required && !(parameter.in === "header" && DESCRIBED_ELSEWHERE.has(parameter.name.toLowerCase()))),
  );

const usable = (value: unknown) =>
  value !== undefined && value !== null && value !== "" && !(Array.isArray(value) && value.length === 0);

/** A value that the contract itself gives for a parameter. */
export function documentedValue({ examples, schema }: Parameter): unknown {
  const offered = (node: typeof schema): unknown[] => {
    if (!node) return [];
    const shape = shapeOf(node);
    const [example, many, fallback, only, listed] = ["example", "examples", "default", "const", "enum"].map((keyword) =>
      shape.keyword(keyword),
    );
    return [example, ...arrayOf(many), fallback, only, ...arrayOf(listed)];
  };
  const own = [...examples, ...offered(schema)].find(usable);
  if (own !== undefined || !schema) return own;
  const item = offered(shapeOf(schema).subschema("items")).find(usable);
  return item === undefined ? undefined : [item];
}

export const isNumeric = ({ schema }: Parameter): boolean =>
  schema !== undefined &&
  shapeOf(schema).types.length > 0 &&
  shapeOf(schema).types.every((type) => type === "integer" || type === "number");

/** `petId` is a pet's `petId`, `pet_id` or `id`; `owner_id` is not the `id` of a pet. */
function fieldFor(parameter: Parameter, collection: string, item: Record<string, unknown>): unknown {
  const fields = Object.keys(item);
  const exact = fields.find((field) => keyOf(field) === keyOf(parameter.name));
  if (exact !== undefined) return item[exact];
  const words = wordsOf(parameter.name);
  const aboutCollection = stemOf(keyOf(collection)).endsWith(stemOf(words.slice(0, -1).join("")));
  const suffix = aboutCollection ? fields.find((field) => keyOf(field) === words.at(-1)) : undefined;
  return suffix === undefined ? undefined : item[suffix];
}

/** The values for a parameter among a list's items. An integer too long for a double would be another id. */
export function listedValues(parameter: Parameter, collection: string, items: unknown[]): (string | number)[] {
  return items
    .map((item) => (isObject(item) ? fieldFor(parameter, collection, item) : item))
    .filter((value): value is string | number =>
      typeof value === "string"
        ? value !== "" &&
          !value.includes("/") &&
          !holdsPlaceholder(value) &&
          (!isNumeric(parameter) || /^\d+$/.test(value))
        : Number.isSafeInteger(value),
    );
}

/** A well-formed id that nothing has. */
export function unusedValue(parameter: Parameter): string | number {
  if (isNumeric(parameter)) return 2_147_483_629;
  const format = parameter.schema && shapeOf(parameter.schema).keyword("format");
  return format === "uuid" ? "00000000-0000-4000-8000-00000000a55a" : "assay-no-such-id";
}
