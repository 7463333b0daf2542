import { arrayOf, type JsonObject, objectOf } from "@/lib/json";
import { propertiesOf } from "../services/public-api";

/** By the end of a field's name. Every example is made up, and a test holds each to its schema. */
const TEXTS: [RegExp, string][] = [
  [/(?:receipt|scorecard)Id$/i, "3f2a9c41d07be85516c4a0f9b7d2e618"],
  [/(?:^i|I)d$/, "7d1f6c1e-52b8-4d0a-9a57-0c3e8f4b21aa"],
  [/(?:At|^at|^from|^to|^since|^until|^start|^end)$/, "2027-01-15T09:30:00.000Z"],
  [/digest$|^previous$|^suite$/i, `sha256:${"3f2a9c41d07be855".repeat(4)}`],
  [/^handle$/, "readiness://3f2a9c41d07be85516c4a0f9b7d2e618"],
  [/^specUrl$/, "https://api.example.com/openapi.json"],
  [/url$|^target$|^issuer$/i, "https://api.example.com"],
  [/^(?:name|title)$|Name$/, "Orders API"],
  [/^method$/, "GET"],
  [/^path$/, "/orders"],
  [/^operation$/, "GET /orders"],
  [/^(?:check|failed|caps)$/, "schema-conformance"],
  [/^every$/, "15m"],
  [/^tags?$/, "orders"],
];
const MAX_DEPTH = 5;

/** A value that fits a schema: with every field, or with the required ones alone. */
export function exampleOf(schema: JsonObject, fields: "all" | "required" = "all", name = "", depth = 0): unknown {
  const [branch] = [...arrayOf(schema.anyOf), ...arrayOf(schema.oneOf), ...arrayOf(schema.allOf)];
  if (name === "nextCursor") return null;
  if (branch) return exampleOf(objectOf(branch), fields, name, depth);
  const given = schema.const ?? arrayOf(schema.examples)[0] ?? schema.default ?? arrayOf(schema.enum)[0];
  if (given !== undefined) return given;
  switch ([schema.type].flat()[0]) {
    case "object": {
      const wanted = ([key]: [string, unknown]) =>
        arrayOf(schema.required).includes(key) ||
        (fields === "all" && depth < MAX_DEPTH && (depth === 0 || !schema.required));
      return Object.fromEntries(
        Object.entries(propertiesOf(schema))
          .filter(wanted)
          .map(([key, member]) => [key, exampleOf(member, fields, key, depth + 1)]),
      );
    }
    case "array":
      return [exampleOf(objectOf(schema.items), fields, name, depth + 1)];
    case "string":
      return (
        TEXTS.find(([ending]) => ending.test(name))?.[1] ??
        `The ${name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)}.`
      );
    case "number":
    case "integer":
      return Math.min(
        Math.max(/score/i.test(name) ? 98 : /status/i.test(name) ? 200 : 3, Number(schema.minimum ?? 0)),
        Number(schema.maximum ?? Number.POSITIVE_INFINITY),
      );
    case "boolean":
      return false;
    default:
      return null;
  }
}
