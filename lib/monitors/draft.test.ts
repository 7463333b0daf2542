import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { definitionOf, draftOf, fieldAt, nameFor, patchOf } from "./draft";
import { assertionOf, pathRowsOf } from "./path-tests";

const applied = {
  name: "Orders",
  every: "90s",
  url: "https://api.example.com/orders/",
  method: "GET",
  headers: { "Content-Type": "text/plain" },
  body: "two\nlines",
  expect: {
    status: [200],
    headers: { etag: { exists: true } },
    paths: [{ path: "total", gte: 1, lte: 9 }],
    schema: false,
  },
  paused: true,
  tags: ["a,b"],
  alerts: { drift: false },
  fromALaterRelease: 1,
};

const typed = (fields) => definitionOf({ ...draftOf({ url: "api.example.com", every: "1m" }), ...fields });

describe("editing", () => {
  it("leaves alone all that was not changed", () => {
    const draft = { ...draftOf(applied), name: "Renamed" };
    expect(JSON.stringify(definitionOf(draft, applied))).toBe(JSON.stringify({ ...applied, name: "Renamed" }));
  });

  it("changes one expectation and keeps those that the form lacks", () => {
    const draft = { ...draftOf(applied), status: "", maxLatencyMs: "500" };
    const { status: _, ...kept } = applied.expect;
    expect(definitionOf(draft, applied).expect).toEqual({ ...kept, maxLatencyMs: 500 });
  });

  it("changes a suite monitor's target, and keeps the types of its variables", () => {
    const saved = { name: "Checkout", suite: "ab", target: "a.test", environment: "staging", variables: { count: 2 } };
    expect(definitionOf({ ...draftOf(saved), address: "b.test" }, saved)).toEqual({ ...saved, target: "b.test" });
  });

  it("changes what all monitors have in one of a kind that it has no fields for", () => {
    const saved = { name: "Checkout", every: "5m", outcome: { question: "ab" }, headers: { accept: "text/plain" } };
    const draft = draftOf(saved);
    expect(draft.kind).toBe("other");
    expect(definitionOf({ ...draft, every: "1h", headers: [] }, saved)).toEqual({ ...saved, every: "1h" });
  });

  it("sends only what differs, and clears with null", () => {
    const definition = definitionOf({ ...draftOf(applied), every: "5m", tags: "" }, applied);
    expect(patchOf(applied, definition)).toEqual({ every: "5m", tags: null });
  });

  it("takes `expect` away with its last member", () => {
    const saved = { name: "A", url: "a.example", every: "1m", expect: { status: 204 } };
    expect(definitionOf({ ...draftOf(saved), status: "" }, saved)).not.toHaveProperty("expect");
  });

  it("keeps the meaning of any value when another row changes", () => {
    const tests = fc.record({ path: fc.constant("a"), equals: fc.jsonValue({ stringUnit: "binary" }) });
    fc.assert(
      fc.property(tests, (assertion) => {
        expect(JSON.stringify(pathRowsOf([assertion]).map(assertionOf))).toBe(JSON.stringify([assertion]));
      }),
      { seed: 4, examples: ["1", "true", " a", "", '"', null].map((equals) => [{ path: "a", equals }]) },
    );
  });
});

describe("a new monitor", () => {
  it("needs only an address", () => {
    expect(typed({})).toEqual({ name: "api.example.com", url: "api.example.com", every: "1m", alerts: {} });
  });

  it("has nothing of rows that were left blank", () => {
    expect(typed({ headers: [{ name: "", value: "" }], paths: [{ path: "", test: "equals", value: "" }] })).toEqual(
      typed({}),
    );
  });

  it("is never named after its query", () => {
    expect(nameFor({ address: "https://a.example/v1/?key=secret", kind: "request" })).toBe("a.example/v1");
  });

  it("has no field of the other kind", () => {
    expect(Object.keys(typed({ kind: "grade", status: "204", body: "{" }))).toEqual([
      "grade",
      "name",
      "every",
      "alerts",
    ]);
  });

  it.each([
    ["ok, degraded", ["ok", "degraded"]],
    ["1, 2", [1, 2]],
    ['"a,b", null', ["a,b", null]],
    ["[1, 2]", [1, 2]],
  ])("reads the list %s", (value, oneOf) => {
    expect(assertionOf({ path: "a", test: "oneOf", value })).toEqual({ path: "a", oneOf });
  });

  it.each([
    [{ body: "{oops" }, "body"],
    [{ schema: "type: object" }, "expect.schema"],
    [{ status: "2xx" }, "expect.status"],
    [{ headers: ["Accept", "accept"].map((name) => ({ name, value: "a" })) }, "headers"],
  ])("refuses %j", (fields, place) => {
    expect(() => typed(fields)).toThrow(expect.objectContaining({ place }));
  });
});

it("finds the field of a fault deep in a definition", () => {
  expect(["expect.paths.0.gt", "url", "alerts.latency", "names"].map(fieldAt)).toEqual([
    "paths",
    "address",
    "alerts",
    undefined,
  ]);
});
