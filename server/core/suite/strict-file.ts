import { visit } from "jsonc-parser/lib/esm/main.js";
import { Problem } from "@/lib/errors";
import { parseJson } from "@/lib/json";
import { escapePointerToken } from "../openapi/node";
import { parseFile } from "../openapi/text/parse";
import { lineFinder } from "../openapi/text/places";
import { eventsOf, yamlLibrary } from "../openapi/text/yaml-events";
import { JSON_STRING, numberSpelt, parseExactJson } from "./exact-json";

// A contract is read leniently. In a gate's file, the later of two keys would quietly cancel the earlier one's test.

export interface StrictFile {
  value: unknown;
  lineOf(keys: PropertyKey[]): number;
}

const STRING_OR_KEY = new RegExp(String.raw`${JSON_STRING}(\s*:)?`, "g");
const utf8 = new TextDecoder("utf-8", { fatal: true });

export function textIn(bytes: Uint8Array, name: string): string {
  try {
    return utf8.decode(bytes);
  } catch {
    throw new Problem("bad-input", `${name} is not UTF-8 text: save it as UTF-8.`);
  }
}

function countKeys(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  const members = Object.values(value);
  return members.reduce((sum: number, member) => sum + countKeys(member), Array.isArray(value) ? 0 : members.length);
}

function refuseRepeatedKey(text: string, value: unknown, name: string): void {
  let written = 0;
  for (const [, colon] of text.matchAll(STRING_OR_KEY)) if (colon) written++;
  if (written === countKeys(value)) return;
  const open: Set<string>[] = [];
  visit(text, {
    onObjectBegin: () => void open.push(new Set()),
    onObjectEnd: () => void open.pop(),
    onObjectProperty(key, _offset, _length, line) {
      if (open.at(-1)?.has(key))
        throw new Problem("bad-input", `${name} repeats the key "${key}" at line ${line + 1}.`);
      open.at(-1)?.add(key);
    },
  });
}

function strictYaml(original: string, name: string): unknown {
  const { CORE_SCHEMA, YAMLException, constructFromEvents, floatCoreTag, intCoreTag, mergeTag, NOT_RESOLVED } =
    yamlLibrary();
  // What JSON would not spell so, such as the postcode 01234, stays the text that was written.
  const numbers = [intCoreTag, floatCoreTag].map((tag) => ({
    ...tag,
    resolve: (source: string) => (numberSpelt(source) as number | undefined) ?? NOT_RESOLVED,
  }));
  const { events, text } = eventsOf(original);
  try {
    const schema = CORE_SCHEMA.withTags(mergeTag, ...numbers);
    return constructFromEvents(events, { source: text, schema }).find((document) => document !== null);
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const lineAt = lineFinder(text);
    const unquoted = /complex key/.test(error.reason) ? text.search(/(?<=[:,[-]\s{0,9})\{\{/) : -1;
    if (unquoted >= 0)
      throw new Problem("bad-input", `${name} needs quotes around the {{variable}} at line ${lineAt(unquoted)}.`);
    const fault = error.reason.startsWith("duplicated") ? "repeats a key" : `is not valid YAML (${error.reason})`;
    throw new Problem("bad-input", `${name} ${fault} at line ${lineAt(error.mark?.position ?? 0)}.`);
  }
}

/** JSON or YAML, with long integers exact. `what` is what the file should be, as in "a suite". */
export function readStrictFile(bytes: Uint8Array, name: string, what: string): StrictFile {
  const text = textIn(bytes, name);
  const file = parseFile(bytes, "part");
  if ("reason" in file) throw new Problem("bad-input", `${name} ${file.reason.replace("an OpenAPI document", what)}.`);
  const json = parseJson(text);
  if (json !== undefined) refuseRepeatedKey(text, json, name);
  return {
    value: json === undefined ? strictYaml(text, name) : parseExactJson(text, json),
    lineOf(keys) {
      const pointer = keys.map((key) => `/${escapePointerToken(String(key))}`).join("");
      return file.linesOf([pointer]).get(pointer) ?? 1;
    },
  };
}
