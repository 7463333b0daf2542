import { parseJson } from "@/lib/json";
import { MAX_ALIASED_VALUES, MAX_DEPTH } from "../limits";
import { firstJsonFault, type SyntaxFault, scanJson } from "./json";
import { lineFinder, offsetsOf, type Scan } from "./places";
import { parseYaml } from "./yaml";

export interface ParsedFile {
  value: unknown;
  /** Every distinct string under a `$ref` key, wherever it stands: a superset of the file's references. */
  possibleReferences: Set<string>;
  /** It has an `$id` or an anchor somewhere. */
  hasIdentifiers: boolean;
  linesOf(pointers: Iterable<string>): Map<string, number>;
}

export interface Unparsed {
  /** Completes a sentence that starts with the file's name. */
  reason: string;
  /** The file itself is at fault, rather than a limit of ours or a page served in its place. */
  malformed: boolean;
}

const decoder = new TextDecoder();
const parsed = new WeakMap<Uint8Array, ParsedFile | Unparsed>();

const VERSION_KEY = /(?:openapi|swagger|asyncapi)["']?[ \t]*:/;
/** What JSON stumbles on first in YAML's flow style: a bare or single-quoted key, a comment or an anchor. */
const YAML_SYNTAX = /^(?:[#'&]|[\w$/][\w$/{}.-]*[ \t]*:\s)/;

/** Parses each body once. A `root` must name its version, so other text is turned down without being parsed. */
export function parseFile(bytes: Uint8Array, role: "root" | "part"): ParsedFile | Unparsed {
  let file = parsed.get(bytes);
  if (file) return file;
  const text = decoder.decode(bytes);
  const start = text.trimStart().slice(0, 200);
  if (start === "") return { reason: "is empty", malformed: true };
  if (start.includes("\0")) return { reason: "is not UTF-8 text", malformed: true };
  if (/^<(?!<)/.test(start)) {
    const what = /^<\?xml/.test(start) && !/<html/i.test(start) ? "XML" : "an HTML page";
    return { reason: `is ${what}, not an OpenAPI document`, malformed: false };
  }
  const mayBeYaml = () => role === "part" || VERSION_KEY.test(text);
  if (/^(?:[{[]|\/[/*]\s)/.test(start)) file = fromJson(text, mayBeYaml);
  else if (mayBeYaml()) file = fromYaml(text);
  else return { reason: 'is not an OpenAPI document: it has no "openapi" or "swagger" field', malformed: true };
  parsed.set(bytes, file);
  return file;
}

function fromJson(text: string, mayBeYaml: () => boolean): ParsedFile | Unparsed {
  const value = parseJson(text);
  if (value !== undefined) return surveyed(value, text, (root) => scanJson(text, root));
  const fault = firstJsonFault(text);
  // YAML would accept much broken JSON, and misread some of it.
  const isYaml = YAML_SYNTAX.test(text.slice(fault.offset, fault.offset + 200)) && mayBeYaml();
  return isYaml ? fromYaml(text) : syntaxError("JSON", text, fault);
}

function fromYaml(text: string): ParsedFile | Unparsed {
  const result = parseYaml(text);
  return "reason" in result
    ? syntaxError("YAML", result.text, result)
    : surveyed(result.value, result.text, result.scan);
}

function syntaxError(language: string, text: string, { offset, reason }: SyntaxFault): Unparsed {
  return { reason: `is not valid ${language} at line ${lineFinder(text)(offset)}: ${reason}`, malformed: true };
}

/** The one walk that every file gets: it enforces the limits, and learns enough to spare most files any other. */
function surveyed(value: unknown, text: string, scan: Scan): ParsedFile | Unparsed {
  const possibleReferences = new Set<string>();
  let hasIdentifiers = false;
  let valuesLeft = text.length + MAX_ALIASED_VALUES;

  function isWithinLimits(container: object, depth: number): boolean {
    if (depth > MAX_DEPTH || valuesLeft < 0) return false;
    if (Array.isArray(container)) {
      valuesLeft -= container.length;
      for (let index = 0; index < container.length; index++) {
        const item: unknown = container[index];
        if (typeof item === "object" && item !== null && !isWithinLimits(item, depth + 1)) return false;
      }
      return true;
    }
    for (const key in container) {
      valuesLeft--;
      const member = (container as Record<string, unknown>)[key];
      if (typeof member === "string") {
        if (key === "$ref") possibleReferences.add(member);
        else if (key === "$id" || key === "$anchor" || key === "$dynamicAnchor") hasIdentifiers = true;
      } else if (typeof member === "object" && member !== null && !isWithinLimits(member, depth + 1)) return false;
    }
    return true;
  }

  if (!isWithinLimits([value], 0)) {
    const reason =
      valuesLeft < 0
        ? `has YAML aliases that multiply into more than ${MAX_ALIASED_VALUES / 1e6} million values`
        : `is nested more than ${MAX_DEPTH} levels deep`;
    return { reason, malformed: false };
  }

  function linesOf(pointers: Iterable<string>): Map<string, number> {
    const lineAt = lineFinder(text);
    const isOneLine = lineAt(text.trimEnd().length) === 1;
    if (isOneLine) return new Map(Array.from(pointers, (pointer) => [pointer, 1]));
    const lines = offsetsOf(pointers, scan);
    lines.forEach((offset, pointer) => {
      lines.set(pointer, lineAt(offset));
    });
    return lines;
  }

  return { value, possibleReferences, hasIdentifiers, linesOf };
}
