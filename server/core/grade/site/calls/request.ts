/// <reference lib="es2024.string" />
import { isObject } from "@/lib/json";
import { isJsonType } from "../../../openapi/media-type";
import type { Operation, Parameter } from "../../../openapi/model";
import type { Arguments } from "./arguments";

export interface Prepared {
  url: string;
  headers: Record<string, string>;
}

const SEPARATORS: Record<string, string> = { spaceDelimited: "%20", pipeDelimited: "%7C", tabDelimited: "%09" };
/** Headers by which a contract could turn a GET into something else, or send it somewhere else. */
const UNSAFE_HEADER =
  /^(?:host|connection|upgrade|expect|te|keep-alive|content-length|transfer-encoding|proxy-.*)$|method/;

const encode = (value: unknown) =>
  encodeURIComponent((typeof value === "object" ? JSON.stringify(value) : String(value)).toWellFormed());

function queryPairs({ name, style, explode }: Parameter, value: unknown): string[] {
  const key = encode(name);
  const joined = (parts: unknown[]) => [`${key}=${parts.map(encode).join(SEPARATORS[style] ?? ",")}`];
  if (Array.isArray(value)) return explode ? value.flatMap((item) => joined([item])) : joined(value);
  if (!isObject(value)) return joined([value]);
  const members = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  if (style === "deepObject") return members.map(([member, item]) => `${encode(`${name}[${member}]`)}=${encode(item)}`);
  return explode ? members.map(([member, item]) => `${encode(member)}=${encode(item)}`) : joined(members.flat());
}

function pathText({ name, style }: Parameter, value: unknown): string {
  const text = [value].flat().map(encode).join(",");
  return style === "label" ? `.${text}` : style === "matrix" ? `;${encode(name)}=${text}` : text;
}

function acceptOf({ responses }: Operation): string {
  const types = responses
    .filter(({ status }) => status.startsWith("2"))
    .flatMap(({ content }) => content.map(({ type }) => type))
    .filter((type) => /^[\w.+*-]+\/[\w.+*-]+$/.test(type));
  return (
    types.find(isJsonType) ??
    (types.length > 0 && !types.includes("*/*") ? types.join(", ") : "application/json, */*;q=0.8")
  );
}

/** The GET for an operation; undefined when these arguments cannot be sent, or would leave the operation's path. */
export function prepare(operation: Operation, base: string, values: Arguments): Prepared | undefined {
  const headers: Record<string, string> = { accept: acceptOf(operation) };
  const query: string[] = [];
  let { path } = operation;
  for (const [parameter, value] of values) {
    const name = parameter.name.toLowerCase();
    if (parameter.in === "path") path = path.replaceAll(`{${parameter.name}}`, () => pathText(parameter, value));
    else if (parameter.in === "query" && name !== "_method") query.push(...queryPairs(parameter, value));
    else if (parameter.in === "header" && /^[\w-]+$/.test(name) && !UNSAFE_HEADER.test(name)) {
      headers[name] = [value].flat().join(",");
    } else return undefined;
  }
  const leavesPath = !path.startsWith("/") || /[{}#\\]|\/(?:\.|%2e){1,2}(?:[/?]|$)/i.test(path);
  if (leavesPath || Object.values(headers).some((value) => !/^[ -~]*$/.test(value))) return undefined;
  const url = base + path + (query.length > 0 ? `${path.includes("?") ? "&" : "?"}${query.join("&")}` : "");
  return URL.canParse(url) ? { url: new URL(url).href, headers } : undefined;
}
