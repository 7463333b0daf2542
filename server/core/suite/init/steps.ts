import { arrayOf, type JsonObject, objectOf } from "@/lib/json";
import { documentedValue, listedValues, requiredOf } from "../../grade/site/calls/arguments";
import { prepare } from "../../grade/site/calls/request";
import { needsKey } from "../../grade/site/calls/sample";
import { isJsonType } from "../../openapi/media-type";
import type { Contract, Media, Operation, Parameter } from "../../openapi/model";
import type { Node } from "../../openapi/node";
import { shapeOf } from "../../openapi/shape";
import { secretNameOf } from "../draft";

const ANY_SUCCESS = [200, 201, 202, 203, 204, 206];

const successesOf = ({ responses }: Operation) => responses.filter(({ status }) => status.startsWith("2"));

export function statusOf(operation: Operation): number | number[] {
  const listed = successesOf(operation).flatMap(({ status }) =>
    /^\d{3}$/.test(status) ? Number(status) : ANY_SUCCESS,
  );
  const statuses = listed.length > 0 ? [...new Set(listed)] : ANY_SUCCESS;
  return statuses.length === 1 ? (statuses[0] as number) : statuses;
}

/** The JSON that every success gives, where they agree. */
export function replyOf(operation: Operation): Media | undefined {
  const [first, ...others] = successesOf(operation).map(({ content }) => content.find(({ type }) => isJsonType(type)));
  const written = (media: Media | undefined) => JSON.stringify(media?.schema?.value);
  return others.every((other) => other && written(other) === written(first)) ? first : undefined;
}

/** The property of an item that holds a parameter's value. */
export function fieldOf(item: Node | undefined, parameter: Parameter, collection: string): string | undefined {
  const names = item ? [...shapeOf(item).properties.keys()] : [];
  const [index] = listedValues(parameter, collection, [Object.fromEntries(names.map((name, at) => [name, at]))]);
  return index === undefined ? undefined : names[Number(index)];
}

function credentialsOf(operation: Operation, { securitySchemes }: Contract) {
  const headers: Record<string, string> = {};
  const query: Record<string, string> = {};
  let basicAuth: JsonObject | undefined;
  for (const name of needsKey(operation) ? (operation.security[0] ?? []) : []) {
    const { type, scheme, in: place, name: key } = objectOf(securitySchemes.get(name)?.value);
    const secret = (suffix = "") => `{{env.${secretNameOf(name)}${suffix}}}`;
    if (type === "basic" || /^basic$/i.test(String(scheme)))
      basicAuth = { user: secret("_USER"), password: secret("_PASSWORD") };
    else if (type !== "apiKey") headers.Authorization = `Bearer ${secret()}`;
    else if (place === "cookie") headers.Cookie = `${key}=${secret()}`;
    else (place === "query" ? query : headers)[String(key)] = secret();
  }
  return { headers, query, basicAuth };
}

const unlessEmpty = (record: object) => (Object.keys(record).length > 0 ? record : undefined);

/** An operation's request. A required parameter has the variable that `bound` names, else its example, else a variable of its name. */
export function requestOf(
  operation: Operation,
  contract: Contract,
  prefix: string,
  bound: Map<string, string>,
): JsonObject {
  const { headers, query, basicAuth } = credentialsOf(operation, contract);
  const examples = new Map<Parameter, unknown>();
  // Variables are put in after the address is encoded, in place of words that encoding leaves alone.
  const variables: string[] = [];
  for (const parameter of requiredOf(operation)) {
    const variable = parameter.in === "path" ? bound.get(parameter.name) : undefined;
    const example = variable === undefined ? documentedValue(parameter) : undefined;
    examples.set(parameter, example ?? `assayvariable${variables.push(variable ?? parameter.name) - 1}x`);
  }
  const withVariables = (text: string) =>
    text.replace(/assayvariable(\d+)x/g, (_word, index) => `{{${variables[index]}}}`);
  const prepared = prepare(operation, "http://host", examples);
  const { accept, ...given } = prepared?.headers ?? {};
  const all = { ...(accept?.startsWith("application/json") ? {} : { accept }), ...given, ...headers };
  return {
    kind: "endpoint",
    method: operation.method,
    path: prefix + (prepared ? withVariables(prepared.url.slice("http://host".length)) : operation.path),
    headers: unlessEmpty(
      Object.fromEntries(Object.entries(all).flatMap(([name, value]) => (value ? [[name, withVariables(value)]] : []))),
    ),
    basicAuth,
    query: unlessEmpty(query),
    blocked: prepared ? undefined : "Its parameters must be written by hand.",
  };
}

const SAMPLE_TEXT: Record<string, string> = {
  date: "2030-01-01",
  "date-time": "2030-01-01T00:00:00Z",
  email: "someone@example.com",
  uri: "https://example.com",
};

function sampleOf(schema: Node, depth = 0): unknown {
  const shape = shapeOf(schema);
  const given = [
    shape.keyword("example"),
    shape.keyword("default"),
    shape.keyword("const"),
    arrayOf(shape.keyword("enum"))[0],
  ];
  const offered = given.find((value) => value !== undefined && value !== null);
  const [type = "object"] = shape.types;
  if (offered !== undefined) return offered;
  if (type === "string") return SAMPLE_TEXT[String(shape.keyword("format"))] ?? "example";
  if (type === "boolean") return true;
  if (type === "array") return [];
  if (type !== "object") return shape.keyword("minimum") ?? 1;
  return Object.fromEntries(
    [...shape.properties]
      .filter(([name, member]) => depth < 4 && shape.required.includes(name) && !shapeOf(member).keyword("readOnly"))
      .map(([name, member]) => [name, sampleOf(member, depth + 1)]),
  );
}

/** A form's nested members, as `address[city]`. */
const fieldsOf = (value: object, outer?: string): [string, unknown][] =>
  Object.entries(value).flatMap(([key, member]) => {
    const name = outer === undefined ? key : `${outer}[${key}]`;
    return typeof member === "object" ? fieldsOf(member ?? {}, name) : [[name, member]];
  });

export function bodyOf({ requestBody }: Operation): JsonObject {
  const content = requestBody?.content ?? [];
  const json = content.find(({ type }) => isJsonType(type));
  const media = json ?? content.find(({ type }) => type.endsWith("form-urlencoded"));
  if (!media) return requestBody?.required ? { blocked: "Its body must be written by hand." } : {};
  const named = media.node.get("examples").children()[0]?.resolve()?.at("value");
  const value = media.node.at("example") ?? named ?? (media.schema ? sampleOf(media.schema) : {});
  return json ? { body: value } : { form: Object.fromEntries(fieldsOf(objectOf(value))) };
}
