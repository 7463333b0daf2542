import { unescape as percentDecoded } from "node:querystring";
import { Problem } from "@/lib/errors";
import { arrayOf, isObject, type JsonObject, parseJson } from "@/lib/json";
import { readBody } from "../runtime/http/read-body";
import { type Declaration, type Endpoint, propertiesOf } from "../services/public-api";

/** JSON is parsed on the event loop. A larger document can be given by its address. */
export const MAX_BODY_BYTES = 16 * 2 ** 20;

export const takesBody = (method: string): boolean => method !== "GET" && method !== "DELETE";

const typesOf = (schema: JsonObject = {}): unknown[] =>
  [schema.type, ...arrayOf(schema.anyOf).flatMap((each) => typesOf(each as JsonObject))].flat();

/** An address has only text. What does not read as its field's type is left as it is, for the use case to name. */
function typed(texts: string[], schema: JsonObject | undefined): unknown {
  const types = typesOf(schema);
  if (types.includes("array") && !types.includes("string"))
    return texts.map((text) => typed([text], schema?.items as JsonObject));
  if (texts.length > 1) return texts;
  const value = types.includes("string") ? undefined : parseJson(texts[0] ?? "");
  return typeof value === "number" || typeof value === "boolean" ? value : texts[0];
}

async function bodyOf(request: Request): Promise<JsonObject> {
  const text = new TextDecoder().decode(await readBody(request, MAX_BODY_BYTES, "A request"));
  const body = text.trim() === "" ? {} : parseJson(text);
  if (body === undefined) throw new Problem("bad-input", "The body is not valid JSON.");
  if (!isObject(body)) throw new Problem("bad-input", "The body must be a JSON object.");
  return body;
}

/** A use case's input, from the query, the body and the path's `segments`. */
export async function inputOf(
  endpoint: Endpoint<Declaration>,
  request: Request,
  segments: string[],
): Promise<JsonObject> {
  const { searchParams } = new URL(request.url);
  const properties = propertiesOf(endpoint.input);
  const field = (name: string, texts: string[]) => [name, typed(texts, properties[name])];
  return {
    ...Object.fromEntries([...searchParams.keys()].map((name) => field(name, searchParams.getAll(name)))),
    ...(takesBody(endpoint.method) && (await bodyOf(request))),
    ...Object.fromEntries(endpoint.pathParameters.map((name, at) => field(name, [percentDecoded(segments[at] ?? "")]))),
  };
}

/** The other way round, for a client. */
export function requestFor(
  { method, path, pathParameters }: Endpoint<Declaration>,
  input: JsonObject,
): { path: string; body?: JsonObject } {
  const filled = path.replace(/\{(\w+)\}/g, (_match, name: string) => {
    const value = input[name];
    if (typeof value !== "string" || /^\.*$/.test(value))
      throw new Problem("bad-input", `The request is not valid at ${name} (it must be an id).`);
    return encodeURIComponent(value);
  });
  const rest = Object.entries(input).filter(([name, value]) => !pathParameters.includes(name) && value !== undefined);
  if (takesBody(method)) return { path: filled, body: Object.fromEntries(rest) };
  const query = new URLSearchParams(
    rest.flatMap(([name, value]) => [value].flat().map((item) => [name, String(item)])),
  );
  return { path: query.size > 0 ? `${filled}?${query}` : filled };
}
