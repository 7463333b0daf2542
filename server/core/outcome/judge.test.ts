import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { judged, standingsOf } from "@/e2e/fixtures/outcome";
import { draftReceipt, receiptText } from "../attest";
import { localStamp } from "../local-stamp";
import { rejudge } from "../rejudge";

const within = (percent, more = {}) => ({ numeric_tolerance_percent: percent, ...more });
const outcome = (replies, constraints?) => judged(replies, constraints).result;
const receiptOf = (run) => JSON.parse(receiptText(draftReceipt(run, localStamp()), null));

describe("two values", () => {
  it.each([
    ["1", "1.0", 0],
    ["100", "1e2", 0],
    ["0", "-0.0", 0],
    ["0.99", "1", 1],
    ["0.3", "0.27", 10],
    ["-100", "-99", 1],
    ["1000", "999", 0.1],
    ["1e400", "10e399", 0],
    ['{"a":1.50,"b":[1]}', '{ "b": [1.0], "a": 15e-1 }', 0],
    ['"\\u00e9\\/"', '"é/"', 0],
    ["false", "\ufeff false\n", 0],
    ['""', '""', 0],
  ])("%s and %s agree within %d%%", (a, b, percent) => {
    expect(outcome([a, b], within(percent)).verdict).toBe("VERIFIED");
  });

  it.each([
    ["9007199254740993", "9007199254740992", 0],
    ["0.1", "0.10000000000000000001", 0],
    ["0.98999999999999999999", "1", 1],
    ["0", "1e-400", 99],
    ["1e400", "2e400", 1],
    ["-1", "1", 100],
    ["1", '"1"', 1],
    ['"1.0"', '"1"', 1],
    ["[100]", "[100.1]", 1],
    ['{"id":9007199254740993}', '{"id":9007199254740992}', 0],
    ['{"id":9007199254740993}', '{"id":"9007199254740993"}', 0],
    ['{"__proto__":1}', '{"__proto__":2}', 0],
    ["[1,2]", "[2,1]", 0],
    ['"\u00e9"', '"e\u0301"', 0],
    ["0", "false", 0],
  ])("%s and %s differ within %d%%", (a, b, percent) => {
    const result = outcome([a, b], within(percent));
    expect([result.verdict, ...standingsOf(result)]).toEqual(["UNVERIFIED", "unconfirmed", "unconfirmed"]);
    expect(Object.keys(result).filter((key) => /^(result|provider$)/.test(key))).toEqual([]);
  });

  it.each([
    ["12.50", 12.5, undefined],
    ["0", 0, undefined],
    ["6.022e23", 6.022e23, undefined],
    ["12345678901234567890123", "12345678901234567890123", "12345678901234567890123"],
    ['{"id":-9007199254740993,"n":1}', { id: "-9007199254740993", n: 1 }, '{"id":-9007199254740993,"n":1}'],
    ["0.10000000000000000001", 0.1, "0.10000000000000000001"],
    ["1e400", "1e+400", "1e+400"],
  ])("%s is given, and kept in the receipt, without loss", async (body, result, resultJson) => {
    const receipt = receiptOf(judged([body, body]));
    expect([receipt.body.result.result, receipt.body.result.resultJson]).toEqual([result, resultJson]);
    expect((await rejudge(receipt)).replay.holds).toBe(true);
  });
});

describe("a provider", () => {
  const at = (result_path, body) => ({ result_path, body });
  const fitting = (expected_schema, body) => ({ expected_schema, body });

  it.each([
    ["over-budget", { body: "1", price_usd: 1.000001 }],
    ["too-slow", { body: "1", ms: 5001 }],
    ["too-slow", { body: "1", truncated: "time" }],
    ["http-error", { body: "1", status: 503 }],
    ["http-error", { body: "1", status: 206 }],
    ["invalid-json", { body: "1", truncated: "broken" }],
    ["invalid-json", { body: "1", truncated: "size" }],
    ["invalid-json", ""],
    ["invalid-json", "1 1"],
    ["invalid-json", { body: Buffer.from([0x22, 0xff, 0x22]) }],
    ["invalid-json", '{"\\ud800":1}'],
    ["invalid-json", "1e999999999"],
    ["invalid-json", JSON.stringify("x".repeat(128 * 1024))],
    ["invalid-json", "[".repeat(50_000) + "]".repeat(50_000)],
    ["invalid-json", '{"a":2,"\\u0061":1}'],
    ["invalid-json", at("a.b", '{"a":{"c":2},"a":{"b":1}}')],
    ["missing-path", "null"],
    ["missing-path", at("a", '{"a":null}')],
    ["missing-path", at("a", '{"b":{"a":1},"c":"a"}')],
    ["missing-path", at("a.b", '{"a":1,"b":1}')],
    ["missing-path", at("length", "[1]")],
    ["missing-path", at("constructor", "{}")],
    ["schema-mismatch", fitting({ type: "number" }, '"1"')],
    ["schema-mismatch", fitting({ maximum: 1 }, "1.00000000000000000001")],
    ["schema-mismatch", fitting({ type: "integer" }, "0.99999999999999999999")],
    ["schema-mismatch", fitting({ minimum: 0 }, "-1e-400")],
    ["not-independent", { body: "1", via: ["https://cdn.a.example:8443/"] }],
    ["not-independent", { body: "1", via: ["https://a.example/go", "https://elsewhere.example/"] }],
    ["outlier", "2"],
    ["agreed", { body: "1", price_usd: 1, ms: 5000 }],
    ["agreed", at("$.a[1]['b.c']", '{"x":1,"x":2,"a":[{"b.c":2},{"b":[],"b.c":1},3]}')],
    ["agreed", at("0.0", "[[1,2],[3]]")],
  ])("is %s (case %#)", async (standing, reply) => {
    const run = judged(["1", "1", reply]);
    expect([run.result.result, ...standingsOf(run.result)]).toEqual([1, "chosen", "agreed", standing]);
    expect((await rejudge(receiptOf(run))).replay.holds).toBe(true);
  });

  it("that is a long integer fits an integer's schema", () => {
    const reply = fitting({ type: "integer", minimum: 1 }, "9007199254740993");
    expect(outcome([reply, reply]).result).toBe("9007199254740993");
  });

  it("counts once with another that redirects to the same place, whichever is faster", () => {
    const via = ["https://one.example/"];
    const result = outcome([
      { body: "1", via, ms: 90 },
      { body: "1", via },
    ]);
    expect([result.verdict, ...standingsOf(result)]).toEqual(["UNVERIFIED", "unconfirmed", "not-independent"]);
    expect(result.providers[0].resolvedOrigin).toBe("https://one.example");
  });

  it("is chosen for a schema, then its price, its speed and its name", () => {
    const ranks = [
      { expected_schema: {}, price_usd: 1, ms: 99 },
      { ms: 99 },
      { price_usd: 0.1, ms: 5 },
      { price_usd: 0.1 },
    ];
    const replies = [
      { name: "e", price_usd: 0.1 },
      ...ranks.map((rank, at) => ({ ...rank, name: "dcba"[at] })).reverse(),
    ];
    const chosen = [5, 4, 3, 2].map(
      (count) => outcome(replies.slice(0, count).map((each) => ({ ...each, body: "1" }))).provider,
    );
    expect(chosen).toEqual(["d", "c", "b", "a"]);
  });

  it("has its price added exactly, when it was called", () => {
    const { payment } = outcome([0.1, 0.2, 7].map((price_usd) => ({ body: "1", price_usd })));
    expect(payment).toMatchObject({ quotedUsd: 0.3, paidUsd: 0 });
  });
});

describe("groups", () => {
  it.each([
    ["a chain is not a group", ["100", "101", "102"], within(1, { minimum_agreement: 3 }), undefined],
    ["an even split is refused", ["1", "2", "1", "2", "3"], {}, undefined],
    ["a smaller rival does not matter", ["1", "2", "1", "2", "2"], {}, "b,d,e"],
    ["the tighter of two that overlap wins", ["100", "100.9", "101.5"], within(1), "b,c"],
    ["names decide between equal spreads", ["102", "101", "100"], within(1), "a,b"],
    ["the tightest is refused for a rival", ["100", "100.5", "101.4", "102.3"], within(1), undefined],
    ["the tightest may overlap both others", ["100", "100.9", "101.4", "102.3"], within(1), "b,c"],
  ])("%s", (_title, values, constraints, winners) => {
    const { verdict, agreement } = outcome(values, constraints);
    expect(verdict === "VERIFIED" ? agreement.providers.join() : undefined).toBe(winners);
  });
});

describe("for any replies", () => {
  const reply = fc.record({
    cents: fc.oneof({ weight: 6, arbitrary: fc.integer({ min: 98, max: 104 }) }, fc.integer({ min: -2, max: 2 })),
    ms: fc.constantFrom(10, 10, 20, 30, 9000),
    status: fc.constantFrom(200, 200, 200, 200, 500),
    price_usd: fc.constantFrom(0, 0, 0.1, 0.1, 2),
    via: fc.constantFrom(undefined, undefined, undefined, ["https://hub.example/"], ["https://a.example/x"]),
  });
  const cases = fc.tuple(
    fc.array(reply, { minLength: 3, maxLength: 5 }),
    fc.integer({ min: 0, max: 3 }),
    fc.integer({ min: 2, max: 3 }),
  );
  const named = (replies) =>
    replies.map(({ cents, ...rest }, at) => ({ ...rest, name: "abcde"[at], body: (cents / 100).toFixed(2) }));

  it("the order of providers changes nothing", () => {
    const property = fc.property(cases, fc.gen(), ([replies, percent, minimum_agreement], gen) => {
      const [all, policy] = [named(replies), within(percent, { minimum_agreement })];
      const shuffled = gen(fc.shuffledSubarray, all, { minLength: all.length });
      expect(outcome(shuffled, policy)).toEqual(outcome(all, policy));
    });
    fc.assert(property, { seed: 7, numRuns: 300 });
  });

  it("no VERIFIED holds a disagreeing or dependent pair, or too few", () => {
    let verified = 0;
    const property = fc.property(cases, ([replies, percent, minimum_agreement]) => {
      const { verdict, result, provider, agreement } = outcome(named(replies), within(percent, { minimum_agreement }));
      if (verdict !== "VERIFIED") return;
      verified++;
      const group = agreement.providers.map((name) => ({ name, ...replies["abcde".indexOf(name)] }));
      for (const [{ cents: a }, { cents: b }] of group.flatMap((one) => group.map((other) => [one, other])))
        expect(100 * Math.abs(a - b)).toBeLessThanOrEqual(percent * Math.max(Math.abs(a), Math.abs(b)));
      const origins = group.map(({ name, via }) => new URL(via?.[0] ?? `https://${name}.example`).origin);
      expect(new Set(origins).size).toBe(group.length);
      expect(group.length).toBeGreaterThanOrEqual(minimum_agreement);
      expect(group.filter(({ ms, status, price_usd }) => ms > 5000 || status > 200 || price_usd > 1)).toEqual([]);
      expect(result).toBe(group.find(({ name }) => name === provider).cents / 100);
    });
    fc.assert(property, { seed: 7, numRuns: 1000 });
    expect(verified).toBeGreaterThan(50);
  });

  it("a value is read at its path as JSON.parse reads it", () => {
    const property = fc.property(fc.jsonValue({ maxDepth: 3 }), fc.jsonValue({ maxDepth: 3 }), (value, noise) => {
      const body = JSON.stringify({ b: noise, a: [noise, { b: [value], a: noise }] }, null, 1);
      const { result, resultJson } = outcome([0, 1].map(() => ({ body, result_path: "a[1].b" })));
      expect(JSON.parse(resultJson ?? JSON.stringify(result))).toEqual(JSON.parse(JSON.stringify([value])));
    });
    fc.assert(property, { seed: 7, numRuns: 300 });
  });
});

it("does not replay a receipt whose verdict was changed", async () => {
  const run = judged(["1", "2"]);
  const forged = receiptOf({ ...run, result: { ...run.result, verdict: "VERIFIED", result: 1, provider: "a" } });
  expect((await rejudge(forged)).replay.holds).toBe(false);
});
