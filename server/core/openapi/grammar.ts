export const METHODS = ["get", "put", "post", "delete", "options", "head", "patch", "trace"];

export const SUBSCHEMA_KEYWORDS = [
  "items",
  "additionalItems",
  "unevaluatedItems",
  "contains",
  "additionalProperties",
  "unevaluatedProperties",
  "propertyNames",
  "not",
  "if",
  "then",
  "else",
];
export const SUBSCHEMA_LIST_KEYWORDS = ["allOf", "anyOf", "oneOf", "prefixItems"];
export const SUBSCHEMA_MAP_KEYWORDS = ["properties", "patternProperties", "dependentSchemas"];

type ObjectKind =
  | "document"
  | "components"
  | "paths"
  | "pathItem"
  | "operation"
  | "parameter"
  | "header"
  | "requestBody"
  | "responses"
  | "response"
  | "mediaType"
  | "encoding"
  | "callback"
  | "example"
  | "link"
  | "securityScheme"
  | "schema";

/** What an object is, by where it stands. `x[]` is a list or a map of `x`. */
export type Kind = ObjectKind | `${ObjectKind}[]`;

const each = (keys: string[], kind: Kind) => Object.fromEntries(keys.map((key) => [key, kind]));

const PARAMETER = { schema: "schema", items: "schema", content: "mediaType[]", examples: "example[]" } as const;
const ENCODINGS = { encoding: "encoding[]", prefixEncoding: "encoding[]", itemEncoding: "encoding" } as const;

/** The members that can hold a reference, in any dialect. `*` is every member that is not an extension. */
const MEMBERS: Record<ObjectKind, Record<string, Kind>> = {
  document: {
    paths: "paths",
    webhooks: "pathItem[]",
    components: "components",
    definitions: "schema[]",
    parameters: "parameter[]",
    responses: "response[]",
    securityDefinitions: "securityScheme[]",
  },
  components: {
    schemas: "schema[]",
    responses: "response[]",
    parameters: "parameter[]",
    examples: "example[]",
    requestBodies: "requestBody[]",
    headers: "header[]",
    securitySchemes: "securityScheme[]",
    links: "link[]",
    callbacks: "callback[]",
    pathItems: "pathItem[]",
    mediaTypes: "mediaType[]",
  },
  paths: { "*": "pathItem" },
  pathItem: {
    ...each([...METHODS, "query"], "operation"),
    additionalOperations: "operation[]",
    parameters: "parameter[]",
  },
  operation: { parameters: "parameter[]", requestBody: "requestBody", responses: "responses", callbacks: "callback[]" },
  parameter: PARAMETER,
  header: PARAMETER,
  requestBody: { content: "mediaType[]" },
  responses: { "*": "response" },
  response: { schema: "schema", headers: "header[]", content: "mediaType[]", links: "link[]" },
  mediaType: { schema: "schema", itemSchema: "schema", examples: "example[]", ...ENCODINGS },
  encoding: { headers: "header[]", ...ENCODINGS },
  callback: { "*": "pathItem" },
  example: {},
  link: {},
  securityScheme: {},
  schema: {
    ...each([...SUBSCHEMA_KEYWORDS, "contentSchema"], "schema"),
    ...each([...SUBSCHEMA_LIST_KEYWORDS, ...SUBSCHEMA_MAP_KEYWORDS, "$defs", "definitions"], "schema[]"),
  },
};

/** Undefined for data, extensions and whatever else cannot hold a reference. */
export function kindOfMember(kind: Kind, key: string, member: object): Kind | undefined {
  if (kind.endsWith("[]")) return kind.slice(0, -2) as Kind;
  const members = MEMBERS[kind as ObjectKind];
  if (key === "items" && members.items && Array.isArray(member)) return "schema[]";
  if (Object.hasOwn(members, key)) return members[key];
  return key.startsWith("x-") ? undefined : members["*"];
}
