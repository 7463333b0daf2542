import { describe, expect, test } from "vitest";
import { contractWith, gradeApi, gradeOrchard, gradeSite, html, json, serveSite, text } from "@/e2e/fixtures/site";
import { orchard } from "../samples/orchard";
import { createTransport } from "../transport/transport";
import { runGrade } from "./run";
import { gradeThrough } from "./run-live";

const FILES = ["llms-txt", "agents-json", "icp-json", "openapi", "mcp-declared", "linkset", "attestation"];
const everywhere = async (answer, routes = {}) => gradeSite(await serveSite(routes, answer));

test("the healthy API fails nothing but the MCP interface that it lacks", async () => {
  const { grade, having, ax, readiness } = await gradeOrchard();
  expect([grade, having("fail"), having("inconclusive"), ax.points, readiness.score]).toEqual([
    "A+",
    ["mcp-declared"],
    [],
    8,
    100,
  ]);
});

test("mending a check wins the points that the report promised", async () => {
  const [healthy, broken] = [await gradeOrchard(), await gradeOrchard({ routes: { "/llms.txt": html() } })];
  expect(Math.abs(broken.score + broken.check("llms-txt").points - healthy.score)).toBeLessThan(1);
  expect(broken.fixes).toEqual(["llms-txt", "mcp-declared"]);
});

describe.each([
  ["the same page", () => html()],
  ["the same JSON error", () => json({ error: "Not found." })],
  [
    "a JSON error with the path and the time",
    ({ pathname }) => json({ error: "Not found.", path: pathname, at: Math.random() }),
  ],
  ["the same markdown", () => text("text/markdown", "# Lost\n\n[Home](/)\n")],
])("a host that answers 200 with %s for every unknown path", (_name, answer) => {
  test("earns no file's check", async () => {
    const { verdict, grade, ax } = await everywhere(answer);
    expect([FILES.map(verdict), grade, ax.points]).toEqual([FILES.map(() => "fail"), "F", 0]);
  });

  test("is not capped, nor verified, for that alone", async () => {
    const schema = { type: "object", required: ["name"] };
    const { caps, operations, verdict } = await everywhere(answer, {
      "/openapi.json": json(contractWith({ "/a": { schema } })),
    });
    expect([caps, operations[0].live, verdict("keyless-flow")]).toEqual([[], "unconfirmed", "fail"]);
  });
});

test("a site of empty shells gets an F and no file's point", async () => {
  const { grade, verdict } = await gradeSite(
    await serveSite({
      "/openapi.json": json({ openapi: "banana", paths: {} }),
      "/swagger.json": json({ swagger: "2.0", info: { title: "A", version: "1" }, paths: {} }),
      "/llms.txt": text("text/plain", "# \n"),
      "/icp.json": json({ agent_classes: [], ladder: [] }),
      "/.well-known/api-catalog": json({ linkset: [{}] }),
      "/.well-known/agents.json": json({ name: "", monetization: { offers: [null] }, attestation: false }),
    }),
  );
  expect([grade, FILES.map(verdict)]).toEqual(["F", FILES.map(() => "fail")]);
});

test.each([
  ["answers 429", () => json({}, 429), "rate-limited"],
  ["answers 502", () => html("Bad gateway", 502), "502"],
  ["challenges bots", () => ({ ...html("Wait", 403), headers: { "cf-mitigated": "challenge" } }), "bot challenge"],
  ["hangs up", (_url, _headers, request) => void request.destroy(), "127.0.0.1"],
])("a host that always %s is not graded", async (_name, answer, reason) => {
  const { grade, score, notGraded, having, caps } = await everywhere(answer);
  expect([grade, score, caps, having("fail"), notGraded]).toEqual([
    null,
    null,
    [],
    [],
    expect.stringContaining(reason),
  ]);
});

test("a good contract does not pass for an API whose operations could not be heard", async () => {
  const { grade, notGraded } = await gradeApi(contractWith({ "/a": {}, "/b": {} }), {
    "/a": json({}, 429),
    "/b": json({}, 429),
  });
  expect([grade, notGraded]).toEqual([null, expect.stringContaining("rate-limited")]);
});

test("one rate-limited operation changes nothing else", async () => {
  const { grade, having } = await gradeOrchard({ routes: { "/v1/capabilities": json({}, 429) } });
  expect([grade, having("fail")]).toEqual(["A+", ["mcp-declared"]]);
});

test("a host that redirects every request is graded within the budget", async () => {
  const moved = (answer) => (url, headers) =>
    url.searchParams.has("moved")
      ? answer(url, headers)
      : { status: 308, headers: { location: `${url.href}${url.search ? "&" : "?"}moved` } };
  expect((await everywhere(moved(orchard))).grade).toBe("A+");
  expect((await everywhere(moved(() => json({}, 404)))).grade).toBe("F");
});

test("a supplied contract is used, said to be supplied, and wins no point for being published", async () => {
  const bytes = Buffer.from(JSON.stringify(contractWith({ "/ping": {} })));
  const graded = await gradeSite(await serveSite({ "/ping": json({}) }), { spec: { name: "api.json", bytes } });
  expect([graded.operations[0].live, graded.verdict("openapi"), graded.contract.source]).toEqual([
    "verified",
    "fail",
    "api.json",
  ]);
  expect(graded.notices[0]).toContain("supplied");
});

test("a private address is refused, and sees no request", async () => {
  const site = await serveSite({});
  await expect(runGrade({ mode: "live", target: site.origin, seed: 1 })).rejects.toMatchObject({
    code: "refused-address",
  });
  expect(site.requests).toEqual([]);
});

test.each([
  ["orchard.sample.test", "A+", []],
  ["ferry.sample.test", "C", ["schema-conformance", "claims-honesty"]],
])("the sample %s is graded by the real code, with no host allowed", async (target, grade, caps) => {
  const { result } = await runGrade({ mode: "live", target, seed: 1 });
  expect(result).toMatchObject({ grade, caps, notices: [expect.stringContaining("sample")] });
});

test("a sample opens the guard to nothing else", async () => {
  const site = await serveSite({ "/openapi.json": json(contractWith({ "/a": {} })) });
  const run = runGrade({
    mode: "live",
    target: "orchard.sample.test",
    seed: 1,
    spec: { url: `${site.origin}/openapi.json` },
  });
  await expect(run).rejects.toMatchObject({ code: "refused-address" });
  expect(site.requests).toEqual([]);
});

test("a host that has moved as a whole is searched at its new place, and its contradictions are seen twice", async () => {
  const paths = Array.from({ length: 30 }, (_, n) => `/things${n}`);
  const contract = contractWith(Object.fromEntries(paths.map((path) => [path, { schema: { type: "array" } }])));
  const www = await serveSite({
    "/api/v3/openapi.json": json(contract),
    ...Object.fromEntries(paths.map((path) => [path, json({})])),
  });
  const named = (name, { origin }) => origin.replace("127.0.0.1", name);
  const apex = await serveSite({}, ({ pathname }) => ({
    status: 301,
    headers: { location: named("www.moved.test", www) + pathname },
  }));
  const transport = createTransport({ allow: ["127.0.0.1"], resolve: async () => ["127.0.0.1"] });
  const { result } = await gradeThrough(transport, { mode: "live", target: named("moved.test", apex), seed: 1 });
  await transport.close();
  expect([result.caps, apex.requests.length]).toEqual([["schema-conformance"], 9]);
  expect(apex.requests.length + www.requests.length).toBeLessThanOrEqual(48);
});
