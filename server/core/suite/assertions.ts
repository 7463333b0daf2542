import { LRUCache } from "lru-cache";
import { clip } from "@/lib/clip";
import type { Miss } from "@/lib/suite/result";
import { compilePattern } from "../openapi/validate/patterns";
import type { Body } from "./body";
import { isEqual, isNumber, Untyped } from "./equality";
import { exactJson, numberSpelt } from "./exact-json";
import type { Expectation, Tests } from "./expectation";
import { departureFrom } from "./json-schema";
import { asText, booleanSpelt } from "./variables";

export interface Answer {
  status: number;
  headers: Record<string, string>;
  body: Body;
  ms: number;
}

const MAX_SHOWN = 200;
/** Characters times instructions: the most that one pattern may cost. */
const MAX_PATTERN_WORK = 50_000_000;

const patterns = new LRUCache<string, { engine: ReturnType<typeof compilePattern> }>({
  max: 1000,
  memoMethod: (pattern) => ({ engine: compilePattern(pattern) }),
});

const shown = (value: unknown) => (value === undefined ? "nothing" : clip(exactJson(value), MAX_SHOWN));

/** Data rows and headers give numbers as text. Anything else is NaN, for which no comparison holds. */
const numberIn = (value: unknown): number | bigint =>
  isNumber(value) ? value : ((typeof value === "string" ? numberSpelt(value) : undefined) ?? Number.NaN);

function matches(value: unknown, pattern: unknown): boolean {
  const { engine } = patterns.memo(String(pattern));
  if (!engine || (typeof value !== "string" && !isNumber(value))) return false;
  return engine.programSize() * String(value).length <= MAX_PATTERN_WORK && engine.test(String(value));
}

const compared = (words: string, holds: (value: number | bigint, bound: number | bigint) => boolean) => ({
  says: (bound: unknown) => `${words} ${shown(bound)}`,
  holds: (value: unknown, bound: unknown) => isNumber(value) && holds(value, numberIn(bound)),
});

const TESTS: Record<
  keyof Tests,
  { says(argument: unknown): string; holds(value: unknown, argument: unknown): boolean }
> = {
  equals: { says: shown, holds: isEqual },
  exists: {
    says: (wanted) => (booleanSpelt(String(wanted)) ? "a value" : "nothing"),
    holds: (value, wanted) => (value !== undefined) === booleanSpelt(String(wanted)),
  },
  oneOf: {
    says: (values) => `one of ${shown(values)}`,
    holds: (value, values) => Array.isArray(values) && values.some((one) => isEqual(value, one)),
  },
  gt: compared("more than", (value, bound) => value > bound),
  gte: compared("at least", (value, bound) => value >= bound),
  lt: compared("less than", (value, bound) => value < bound),
  lte: compared("at most", (value, bound) => value <= bound),
  matches: { says: (pattern) => `a match for ${pattern}`, holds: matches },
  length: {
    says: (length) => `a length of ${length}`,
    holds: (value, length) =>
      (typeof value === "string" ? [...value].length : Array.isArray(value) ? value.length : -1) === numberIn(length),
  },
};
const TEST_NAMES = Object.keys(TESTS) as (keyof Tests)[];
const COMPARISONS = new Set(["gt", "gte", "lt", "lte"]);

const missesIn = (what: string, tests: Tests, valueFor: (test: keyof Tests) => unknown): Miss[] =>
  TEST_NAMES.filter((test) => tests[test] !== undefined && !TESTS[test].holds(valueFor(test), tests[test])).map(
    (test) => {
      const value = valueFor(test);
      return {
        what,
        expected: TESTS[test].says(tests[test]),
        seen: test === "length" && Array.isArray(value) ? `a length of ${value.length}` : shown(value),
      };
    },
  );

export const expectedStatuses = ({ status = 200 }: Expectation): number[] =>
  [status].flat().map((each) => Number(numberIn(each)));

/** A header is text, whatever it is compared with. */
const headerText = (value: unknown) => (value instanceof Untyped ? value.text : asText(value));

function schemaMisses(schema: unknown, body: Body): Miss[] {
  if (body.json === undefined) return [{ what: "body", expected: "JSON", seen: "something else" }];
  const departure = departureFrom(schema, body.json, () => body.exact);
  if (departure === undefined) return [];
  if (typeof departure === "string") return [{ what: "schema", expected: "one that can be applied", seen: departure }];
  const { instancePath, message, params, data } = departure;
  const extra = params.additionalProperty ?? params.unevaluatedProperty;
  return [
    {
      what: `schema at ${instancePath || "the top level"}`,
      expected: `that it ${message}${extra ? ` ("${extra}")` : ""}`,
      seen: shown(data),
    },
  ];
}

/** Every way in which an answer falls short of an expectation whose variables have been filled in. */
export function missesOf(expectation: Expectation, { status, headers, body, ms }: Answer): Miss[] {
  const { contentTypeIncludes, schema, paths = [], maxLatencyMs } = expectation;
  const misses: Miss[] = [];
  const statuses = expectedStatuses(expectation);
  if (!statuses.includes(status))
    misses.push({ what: "status", expected: [expectation.status ?? 200].flat().join(" or "), seen: String(status) });
  const type = headers["content-type"];
  if (contentTypeIncludes !== undefined && !type?.toLowerCase().includes(String(contentTypeIncludes).toLowerCase())) {
    misses.push({
      what: "content type",
      expected: `one that includes ${shown(contentTypeIncludes)}`,
      seen: shown(type),
    });
  }
  for (const [name, tests] of Object.entries(expectation.headers ?? {})) {
    const value = Object.hasOwn(headers, name.toLowerCase()) ? headers[name.toLowerCase()] : undefined;
    const { equals, oneOf } = tests;
    const textual = {
      ...tests,
      equals: equals === undefined ? undefined : headerText(equals),
      oneOf: Array.isArray(oneOf) ? oneOf.map(headerText) : oneOf,
    };
    misses.push(
      ...missesIn(`header ${name}`, textual, (test) =>
        COMPARISONS.has(test) && !Number.isNaN(numberIn(value)) ? numberIn(value) : value,
      ),
    );
  }
  if (schema !== undefined) misses.push(...schemaMisses(schema, body));
  // Or `exists: false` would hold for any error page.
  if (paths.some(({ path }) => path !== "") && body.json === undefined) {
    if (schema === undefined) misses.push({ what: "body", expected: "JSON", seen: "something else" });
  } else
    for (const tests of paths)
      misses.push(...missesIn(String(tests.path) || "body", tests, () => body.at(String(tests.path))));
  if (maxLatencyMs !== undefined && !(ms <= numberIn(maxLatencyMs))) {
    misses.push({ what: "latency", expected: `at most ${maxLatencyMs} ms`, seen: `${ms} ms` });
  }
  return misses;
}
