import { parseJson } from "@/lib/json";
import { JSON_STRING } from "../suite/exact-json";

/** One piece of a JSON text: a bracket, a key, or a value that has no parts. */
export interface Token {
  text: string;
  offset: number;
  isKey: boolean;
  /** `on-path` is a key that leads to the value that was asked for. */
  place: "in-value" | "on-path" | "elsewhere";
}

const TOKEN = new RegExp(String.raw`${JSON_STRING}|[{}[\]]|[^\s,:{}[\]"]+`, "g");
/** A lenient decoder would read two different broken strings as the same one. */
const utf8 = new TextDecoder("utf-8", { fatal: true });

/** Undefined unless the bytes are one JSON text in UTF-8. */
export function jsonTextOf(bytes: Uint8Array): string | undefined {
  try {
    const text = utf8.decode(bytes);
    return parseJson(text) === undefined ? undefined : text;
  } catch {
    return undefined;
  }
}

/** Reads a valid JSON text as it was written, which `JSON.parse` does not: it rounds numbers and drops repeated keys. */
export function* tokensOf(json: string, path: string[]): Generator<Token> {
  const open: { isList: boolean; seen: number }[] = [];
  /** How many of the open containers are at the member that the path names. */
  let matched = 0;
  for (const { 0: text, index: offset } of json.matchAll(TOKEN)) {
    const closes = text === "}" || text === "]";
    if (closes) open.pop();
    const parent = closes ? undefined : open.at(-1);
    const depth = open.length;
    const position = parent ? parent.seen++ : 0;
    const isKey = parent?.isList === false && position % 2 === 0;
    const startsMember = isKey || parent?.isList;
    matched = Math.min(matched, startsMember ? depth - 1 : depth);
    const mayLead = startsMember && matched === depth - 1 && depth <= path.length;
    const leads = mayLead && path[matched] === (isKey ? JSON.parse(text) : String(position));
    if (leads) matched++;
    yield {
      text,
      offset,
      isKey,
      place: leads && isKey ? "on-path" : matched === path.length ? "in-value" : "elsewhere",
    };
    if (text === "{" || text === "[") open.push({ isList: text === "[", seen: 0 });
  }
}

/** The tokens of the value at the path; none when it is missing. `isRepeated` when a key on the way is given twice. */
export function valueAt(json: string, path: string[]): { tokens: string[]; isRepeated: boolean } {
  const tokens: string[] = [];
  const leading: number[] = [];
  let depth = 0;
  for (const { text, place } of tokensOf(json, path)) {
    if (place === "in-value") tokens.push(text);
    else if (place === "on-path") leading.push(depth);
    else if (text === "{" || text === "[") depth++;
    else if (text === "}" || text === "]") depth--;
  }
  return { tokens, isRepeated: new Set(leading).size < leading.length };
}
