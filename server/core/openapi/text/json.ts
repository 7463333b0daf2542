// The package's main entry is UMD, whose inner requires a bundler cannot follow.
import { printParseErrorCode, visit } from "jsonc-parser/lib/esm/main.js";
import type { Place } from "./places";

const QUOTE = 0x22;
const COMMA = 0x2c;
const BACKSLASH = 0x5c;
const OPEN_ARRAY = 0x5b;
const CLOSE_ARRAY = 0x5d;
const OPEN_OBJECT = 0x7b;
const CLOSE_OBJECT = 0x7d;
const SPACE = 0x20;

/** Finds places in text that is known to be JSON, building no values. */
export function scanJson(text: string, root: Place): void {
  let at = skipSpace(text, 0);

  /** Reads the value at `at`, and stops on the comma or bracket that follows it. */
  function scanValue(place: Place | undefined): void {
    const opening = text.charCodeAt(at);
    if (place?.children && (opening === OPEN_OBJECT || opening === OPEN_ARRAY)) {
      scanMembers(place.children, opening === OPEN_OBJECT);
    }
    at = endOfValue(text, at);
  }

  function scanMembers(wanted: Map<string, Place>, hasKeys: boolean): void {
    let index = 0;
    do {
      const start = skipSpace(text, at + 1);
      at = start;
      if (text.charCodeAt(at) === CLOSE_OBJECT || text.charCodeAt(at) === CLOSE_ARRAY) break;
      const member = wanted.get(hasKeys ? readKey() : String(index++));
      if (member) member.offset = start;
      scanValue(member);
    } while (text.charCodeAt(at) === COMMA);
    at++;
  }

  function readKey(): string {
    const end = endOfString(text, at);
    const key = text.slice(at + 1, end);
    at = skipSpace(text, text.indexOf(":", end) + 1);
    return key.includes("\\") ? JSON.parse(`"${key}"`) : key;
  }

  scanValue(root);
}

function skipSpace(text: string, start: number): number {
  let at = start;
  while (text.charCodeAt(at) <= SPACE) at++;
  return at;
}

function endOfString(text: string, opening: number): number {
  for (let end = text.indexOf('"', opening + 1); ; end = text.indexOf('"', end + 1)) {
    let backslashes = 0;
    while (text.charCodeAt(end - 1 - backslashes) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return end;
  }
}

function endOfValue(text: string, start: number): number {
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = endOfString(text, at);
    else if (code === OPEN_OBJECT || code === OPEN_ARRAY) depth++;
    else if (code === CLOSE_OBJECT || code === CLOSE_ARRAY) {
      if (depth-- === 0) return at;
    } else if (code === COMMA && depth === 0) return at;
  }
  return text.length;
}

export interface SyntaxFault {
  offset: number;
  reason: string;
}

/** `JSON.parse` often names no position, and words its errors differently in each version of Node. */
export function firstJsonFault(text: string): SyntaxFault {
  let fault: SyntaxFault = { offset: 0, reason: "unreadable text" };
  try {
    visit(
      text,
      {
        onError(code, offset) {
          fault = {
            offset,
            reason: printParseErrorCode(code)
              .replace(/\B[A-Z]/g, " $&")
              .toLowerCase(),
          };
          throw fault;
        },
      },
      { disallowComments: true },
    );
  } catch (stop) {
    // Throwing is the only way to end a visit early.
    if (stop instanceof RangeError) fault.reason = "nesting that is too deep";
  }
  return fault;
}
