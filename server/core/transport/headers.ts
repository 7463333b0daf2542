import { Problem } from "@/lib/errors";
import type { Head } from "./connection";

const NOT_IN_NAME = /[^\w!#$%&'*+.^`|~-]/;
const NOT_IN_VALUE = /[^\t\x20-\x7e\x80-\xff]/;
/** These describe the connection, which is the transport's. They come along when headers are pasted from a browser. */
const FRAMING = new Set(["connection", "content-length", "expect", "keep-alive", "te", "transfer-encoding", "upgrade"]);

function checked(name: string, value: string): [string, string] {
  // No message repeats a value, or what follows the fault in a name: either may be a secret.
  const fault = name.search(NOT_IN_NAME);
  if (fault >= 0) {
    throw new Problem("bad-input", `A header name cannot start with ${JSON.stringify(name.slice(0, fault + 1))}.`);
  }
  if (!name) throw new Problem("bad-input", "A header has no name.");
  if (NOT_IN_VALUE.test(value)) {
    throw new Problem("bad-input", `The ${name} header holds a line break or another character that HTTP cannot send.`);
  }
  return [name.toLowerCase(), value];
}

/** The headers as they will be sent, with lower-case names. Throws a Problem for one that HTTP cannot carry. */
export const sendableHeaders = (headers: Record<string, string> = {}): Record<string, string> =>
  Object.fromEntries(
    Object.entries(headers)
      .map(([name, value]) => checked(name, value.trim()))
      .filter(([name]) => !FRAMING.has(name)),
  );

export const joinFields = (fields: Head["fields"]): Record<string, string> =>
  Object.fromEntries(
    Object.entries(fields).map(([name, value = ""]) => [name, Array.isArray(value) ? value.join(", ") : value]),
  );

export const withoutHeaders = (headers: Record<string, string>, drop: (name: string) => boolean) =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => !drop(name)));
