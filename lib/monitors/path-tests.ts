import { type JsonObject, parseJson } from "../json";

/** The tests that a value in a reply can be put to, as a form offers them. `absent` is `exists: false`. */
export const PATH_TESTS = {
  exists: "exists",
  absent: "is absent",
  equals: "equals",
  oneOf: "is one of",
  matches: "matches",
  gt: "is more than",
  gte: "is at least",
  lt: "is less than",
  lte: "is at most",
  length: "has length",
} as const;

export type PathTest = keyof typeof PATH_TESTS;

export interface PathRow {
  path: string;
  test: PathTest;
  value: string;
}

export const takesValue = (test: PathTest): boolean => test !== "exists" && test !== "absent";

/** A row that was added and left blank is no test. */
export const isFilledIn = ({ path, test, value }: PathRow): boolean =>
  !takesValue(test) || (path + value).trim() !== "";

/** What was typed is JSON if it can be, and otherwise text: `ok` needs no quotes, and the text `"1"` does. */
export function valueFrom(typed: string): unknown {
  const value = parseJson(typed);
  return value === undefined ? typed.trim() : value;
}

export const typedValue = (value: unknown): string =>
  typeof value === "string" && value !== "" && !/[\r\n]/.test(value) && valueFrom(value) === value
    ? value
    : JSON.stringify(value);

function listFrom(typed: string): unknown[] {
  const list = [typed, `[${typed}]`].map(parseJson).find(Array.isArray);
  return list ?? typed.split(",").map(valueFrom);
}

function rowOf(path: string, test: PathTest, value: unknown): PathRow {
  if (test === "exists") return { path, test: value ? "exists" : "absent", value: "" };
  return { path, test, value: test === "matches" ? String(value) : typedValue(value) };
}

/** A row for each test, since a file may give one path several. */
export const pathRowsOf = (assertions: JsonObject[]): PathRow[] =>
  assertions.flatMap(({ path, ...tests }) =>
    Object.entries(tests).map(([test, value]) => rowOf(String(path), test as PathTest, value)),
  );

export function assertionOf({ path: typed, test, value }: PathRow): JsonObject {
  const path = typed.trim();
  if (!takesValue(test)) return { path, exists: test === "exists" };
  if (test === "matches") return { path, matches: value };
  return { path, [test]: test === "oneOf" ? listFrom(value) : valueFrom(value) };
}
