import { isObject, type JsonObject } from "@/lib/json";
import { expectationSchema } from "../expectation";
import type { Subject } from "./script";

/** One word of a chain such as `.to.have.status(200)`. `args` is there when it is called. */
export interface Link {
  word: string;
  args?: unknown[];
}

/** A fragment of a requirement's `expect`. */
export type Assertion = JsonObject;

const FILLER = new Set("to be been is that which and has have with at of same does deep a an".split(" "));
const BOUNDS: Record<string, string> = {
  above: "gt",
  greaterThan: "gt",
  gt: "gt",
  least: "gte",
  gte: "gte",
  below: "lt",
  lessThan: "lt",
  lt: "lt",
  most: "lte",
  lte: "lte",
};
const LITERALS: Record<string, unknown> = { true: true, false: false, null: null };
const STATUS_WORDS: Record<string, number | number[]> = {
  ok: 200,
  accepted: 202,
  badRequest: 400,
  unauthorized: 401,
  forbidden: 403,
  notFound: 404,
  rateLimited: 429,
  success: [200, 201, 202, 203, 204, 205, 206],
};
const REASONS: Record<string, number> = { OK: 200, Created: 201, Accepted: 202, "No Content": 204, "Not Found": 404 };

const own = <Value>(table: Record<string, Value>, key: string) => (Object.hasOwn(table, key) ? table[key] : undefined);
const literally = (text: string) =>
  text.startsWith("{{") ? `(?:${text})` : text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
const isEquality = (word: string) => /^(?:eql|eqls|equal|equals|eq)$/.test(word);

/** The tests that `paths` and `headers` share. */
function testsOf({ word, args }: Link): JsonObject | undefined {
  if (!args) return Object.hasOwn(LITERALS, word) ? { equals: LITERALS[word] } : undefined;
  const [first, second] = args;
  const bound = own(BOUNDS, word);
  if (first instanceof RegExp) {
    const flags = first.flags.replace(/[gu]/g, "");
    return word === "match" ? { matches: (flags && `(?${flags})`) + first.source } : undefined;
  }
  if (first === undefined) return undefined;
  if (isEquality(word)) return { equals: first };
  if (bound) return { [bound]: first };
  if (word === "within") return { gte: first, lte: second };
  if (word === "oneOf") return { oneOf: first };
  if (word === "lengthOf" || word === "length") return { length: first };
  return /^(?:include|contain)s?$|^string$/.test(word) && typeof first === "string"
    ? { matches: literally(first) }
    : undefined;
}

/** A schema for the whole body that says something of one place in it. */
const schemaAt = (path: string[], schema: JsonObject): JsonObject =>
  path.reduceRight(
    (inner, key) =>
      /^\d{1,2}$/.test(key)
        ? { type: "array", minItems: Number(key) + 1, prefixItems: [...Array(Number(key)).fill(true), inner] }
        : { type: "object", required: [key], properties: { [key]: inner } },
    schema,
  );

function ofJson(path: string[], link: Link, negated: boolean): Assertion | undefined {
  const { word, args = [] } = link;
  const [first, second] = args;
  const at = (tests: JsonObject, keys = path) => ({ paths: [{ path: keys.join("."), ...tests }] });
  const shaped = (schema: JsonObject) => ({ schema: schemaAt(path, schema) });
  if (word === "property" && typeof first === "string" && !first.includes(".")) {
    if (args.length === 1) return at({ exists: !negated }, [...path, first]);
    return negated ? undefined : at({ equals: second }, [...path, first]);
  }
  if (word === "undefined") return at({ exists: negated });
  if (negated)
    return word === "empty"
      ? shaped({ type: ["string", "array", "object"], minLength: 1, minItems: 1, minProperties: 1 })
      : undefined;
  if (word === "exist") return shaped({ not: { type: "null" } });
  if (word === "a" || word === "an") return shaped({ type: String(first).toLowerCase() });
  if (/^(?:include|contain)s?$/.test(word) && typeof first === "string")
    return shaped({
      anyOf: [
        { type: "string", pattern: literally(first) },
        { type: "array", contains: { const: first } },
      ],
    });
  const tests = testsOf(link);
  return tests && at(tests);
}

function ofResponse({ word, args }: Link, negated: boolean): Assertion | undefined {
  const [first, second] = args ?? [];
  if (word === "header" && typeof first === "string" && (second === undefined || !negated))
    return { headers: { [first]: second === undefined ? { exists: !negated } : { equals: second } } };
  if (negated) return undefined;
  if (word === "status" && first !== undefined) return { status: own(REASONS, String(first)) ?? first };
  if (word === "jsonSchema" && isObject(first)) return { schema: first };
  if (word === "json" || (word === "jsonBody" && first === undefined)) return { schema: {} };
  if (word === "jsonBody" && typeof first === "string")
    return {
      paths: [
        { path: first.replace(/\[(\d+)\]/g, ".$1"), ...(second === undefined ? { exists: true } : { equals: second }) },
      ],
    };
  const status = args ? undefined : own(STATUS_WORDS, word);
  return status === undefined ? undefined : { status };
}

function assertionOf(subject: Subject | "response", link: Link, negated: boolean): Assertion | undefined {
  if (subject === "response") return ofResponse(link, negated);
  if (subject.of === "json") return ofJson(subject.path, link, negated);
  const tests = negated ? undefined : testsOf(link);
  if (!tests || subject.of === "text") return undefined;
  if (subject.of === "header") return { headers: { [subject.name]: tests } };
  if (subject.of === "status")
    return (tests.equals ?? tests.oneOf) ? { status: tests.equals ?? tests.oneOf } : undefined;
  const most = typeof tests.lt === "number" ? tests.lt - 1 : tests.lte;
  return most === undefined || tests.gte !== undefined ? undefined : { maxLatencyMs: most };
}

/** Undefined unless every word of the chain is understood. */
export function assertionsOf(subject: Subject | "response", links: Link[]): Assertion[] | undefined {
  const assertions: Assertion[] = [];
  let about = subject;
  let negated = false;
  for (const link of links) {
    if (link.word === "not") negated = true;
    else if (link.args || !FILLER.has(link.word)) {
      const assertion = assertionOf(about, link, negated);
      if (!assertion || !expectationSchema.safeParse(assertion).success) return undefined;
      assertions.push(assertion);
      // What follows `.property(name)` is about that property.
      if (link.word === "property" && about !== "response" && about.of === "json")
        about = { of: "json", path: [...about.path, String(link.args?.[0])] };
    }
  }
  return assertions.length > 0 ? assertions : undefined;
}

const ANY_SUCCESS = [200, 201, 202, 204];

/** One `expect` that needs all of them, and the reasons why some could not be joined. */
export function joined(assertions: Assertion[]): { expect: JsonObject; clashes: string[] } {
  const all = (key: string) =>
    assertions.flatMap((assertion) => (assertion[key] === undefined ? [] : [assertion[key]]));
  const clashes: string[] = [];
  const [first = ANY_SUCCESS, ...others] = all("status").map((status) => [status].flat());
  const shared = first.filter((status) => others.every((other) => other.includes(status)));
  if (shared.length === 0) clashes.push("its tests expect different statuses");
  const statuses = shared.length > 0 ? shared : first;

  const headers = new Map<string, JsonObject>();
  for (const [name, tests] of all("headers").flatMap((each) => Object.entries(each as Record<string, JsonObject>))) {
    const earlier = headers.get(name.toLowerCase()) ?? {};
    if (Object.keys(tests).some((test) => test in earlier && earlier[test] !== tests[test]))
      clashes.push(`its tests check the header ${name} twice`);
    headers.set(name.toLowerCase(), { ...earlier, ...tests });
  }
  const [schemas, paths, latencies] = [all("schema"), all("paths").flat(), all("maxLatencyMs")];
  // A schema's references and dialect are read from its top, which joining would move.
  const canJoin = schemas.length < 2 || !/"\$ref"/.test(JSON.stringify(schemas));
  if (!canJoin) clashes.push("its tests have a schema with references beside other checks of the body's shape");
  if (new Set(latencies).size > 1) clashes.push("its tests have several time limits");
  const expect = {
    status: statuses.length === 1 ? statuses[0] : statuses,
    headers: headers.size > 0 ? Object.fromEntries(headers) : undefined,
    paths: paths.length > 0 ? paths : undefined,
    schema: schemas.length > 1 && canJoin ? { allOf: schemas } : schemas[0],
    maxLatencyMs: latencies[0],
  };
  return { expect, clashes };
}
