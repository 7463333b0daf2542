import { describe, expect, test } from "vitest";
import { outcomesOf } from "@/e2e/fixtures/judge";
import { contractWith, GONE, gradeApi, gradeOrchard, json } from "@/e2e/fixtures/site";
import { securityDeclared } from "./security-declared";

const KEY = "key-0123456789abcdef";
const SECURED = {
  security: [{ key: [] }],
  components: { securitySchemes: { key: { type: "apiKey", in: "header", name: "X-Key" } } },
};
const locked = (_url, headers) =>
  headers["x-key"] === KEY ? json({ echo: headers["x-key"] }) : json({ error: "No key." }, 401);

describe("an API that needs a key", () => {
  test("contradicts nothing by an undocumented 401, and is not blamed for having no keyless flow", async () => {
    const { caps, verdict, grade, ax } = await gradeApi(contractWith({ "/me": {} }, SECURED), { "/me": locked });
    expect([caps, grade === null]).toEqual([[], false]);
    expect(["keyless-flow", "security-declared", "schema-conformance", "claims-honesty"].map(verdict)).toEqual([
      "not-applicable",
      "pass",
      "inconclusive",
      "pass",
    ]);
    expect(ax.items.find(({ check }) => check === "keyless-flow").earned).toBe(false);
  });

  test("fails both access checks when it does not say so", async () => {
    const { verdict, caps } = await gradeApi(contractWith({ "/me": {} }), { "/me": locked });
    expect([verdict("keyless-flow"), verdict("security-declared"), caps]).toEqual(["fail", "fail", []]);
  });

  test("is verified with the caller's key, which stays out of the evidence and earns no keyless point", async () => {
    const { verdict, run, notices } = await gradeApi(
      contractWith({ "/me": {} }),
      { "/me": locked },
      { headers: { "X-Key": KEY } },
    );
    expect([verdict("schema-conformance"), verdict("keyless-flow")]).toEqual(["pass", "fail"]);
    const bodies = [...run.evidence.bodies.values()].map((body) => Buffer.from(body).toString());
    expect(JSON.stringify([run.input, run.result, run.evidence.exchanges, bodies])).not.toContain(KEY);
    expect(notices.join()).toContain("headers supplied");
  });
});

describe("security-declared", () => {
  const outcomeFor = (scheme) =>
    outcomesOf(securityDeclared, contractWith({ "/me": {} }, { components: { securitySchemes: { key: scheme } } }))[""];
  test.each([
    [{ type: "apiKey", in: "header" }, "has no name"],
    [{ type: "http" }, "has no scheme"],
    [{ type: "oauth2", flows: {} }, "has no flow"],
    [{ type: "oauth2", flows: { authorizationCode: { authorizationUrl: "/a", scopes: {} } } }, "has no tokenUrl"],
    [{ type: "magic" }, "has no known type"],
  ])("%j", (scheme, lack) => expect(outcomeFor(scheme).faults[0].message).toContain(lack));

  test("a complete scheme passes, and an undefined one fails where it is used", () => {
    expect(outcomeFor({ type: "http", scheme: "bearer" }).verdict).toBe("pass");
    expect(outcomesOf(securityDeclared, contractWith({ "/me": { security: [{ nope: [] }] } }))["GET /me"].verdict).toBe(
      "fail",
    );
  });
});

describe("offers-402", () => {
  const way = { scheme: "exact", network: "eip155:31337", payTo: "0x01", asset: "0x02" };
  const v2 = Buffer.from(JSON.stringify({ x402Version: 2, accepts: [{ ...way, amount: "1000" }] })).toString("base64");
  const card = json({
    name: "O",
    openapi: "/openapi.json",
    monetization: { offers: [null], probe: { method: "GET", url: "/pay" } },
  });
  test.each([
    ["x402 v2", { status: 402, headers: { "payment-required": v2 }, body: "{}" }, "pass"],
    ["x402 v1", json({ x402Version: 1, accepts: [{ ...way, maxAmountRequired: "1000" }] }, 402), "pass"],
    ["an OFFER", json({ type: "OFFER", id: "pro", price: { usd: 5 } }, 402), "pass"],
    ["an OFFER with no price", json({ type: "OFFER", id: "pro" }, 402), "fail"],
    ["an offer with no way to pay", json({ accepts: [null] }, 402), "fail"],
    ["a boundary that is not there", GONE, "fail"],
  ])("%s", async (_name, answer, verdict) => {
    expect(
      (await gradeOrchard({ routes: { "/.well-known/agents.json": card, "/pay": answer } })).verdict("offers-402"),
    ).toBe(verdict);
  });

  test("does not apply to a free API", async () =>
    expect((await gradeOrchard()).verdict("offers-402")).toBe("not-applicable"));
});
