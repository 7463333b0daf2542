import { describe, expect, test } from "vitest";
import { contractWith, GONE, gradeApi, gradeSite, json, serveSite } from "@/e2e/fixtures/site";
import { failedOperations } from "../../retry";

const called = ({ run }) =>
  run.evidence.exchanges
    .filter(({ id }) => /^call .*(?<! again)$/.test(id))
    .map(({ request }) => request.url.replace(/^http:\/\/[^/]+/, ""));
const required = (name, place, more) => ({ name, in: place, required: true, schema: { type: "string" }, ...more });
const LIST = { schema: { type: "array", items: { type: "object" } } };

describe("where operations are called", () => {
  const ping = (servers) => contractWith({ "/ping": {} }, { servers });
  test.each([
    ["a relative server", () => [{ url: "/v1" }]],
    ["a server with variables", () => [{ url: "/{stage}/", variables: { stage: { default: "v1" } } }]],
    ["the target's own among several", (origin) => [{ url: "https://api.example.com/v9" }, { url: `${origin}/v1` }]],
    ["the same path on the target, when every server is elsewhere", () => [{ url: "https://api.example.com/v1" }]],
  ])("%s", async (_name, servers) => {
    const graded = await gradeSite(
      await serveSite({ "/openapi.json": ({ origin }) => json(ping(servers(origin))), "/v1/ping": json({}) }),
    );
    expect([called(graded), graded.operations[0].live, graded.caps]).toEqual([["/v1/ping"], "verified", []]);
  });

  test("--base-url beats the contract's servers", async () => {
    const site = await serveSite({ "/openapi.json": json(ping([{ url: "/v1" }])), "/next/ping": json({}) });
    expect(called(await gradeSite(site, { baseUrl: `${site.origin}/next/` }))).toEqual(["/next/ping"]);
  });

  test.each([
    ["/stage/v1", "verified"],
    ["/elsewhere", undefined],
  ])("a supplied contract's base path gives way to the address %s", async (typed, live) => {
    const site = await serveSite({ "/stage/v1/ping": json({}) });
    const spec = { name: "api.json", bytes: Buffer.from(JSON.stringify(ping([{ url: "/v1" }]))) };
    const { operations, caps } = await gradeSite(site, { target: site.origin + typed, spec });
    expect([operations[0].live ?? undefined, caps]).toEqual([live, []]);
  });

  test("never on another domain, and a wrong guess contradicts nothing", async () => {
    const other = await serveSite({ "/ping": json({}) });
    const { caps, verdict, notices } = await gradeApi(ping([{ url: other.origin }]), {}, { allow: [other.host] });
    expect([other.requests, caps, verdict("claims-honesty")]).toEqual([[], [], "inconclusive"]);
    expect(notices[0]).toContain("servers are elsewhere");
  });

  test("nor through a redirect", async () => {
    const other = await serveSite({ "/ping": json({}) });
    const { caps } = await gradeApi(
      ping(),
      { "/ping": { status: 307, headers: { location: `${other.origin}/ping` } } },
      { allow: [other.host] },
    );
    expect([other.requests, caps]).toEqual([[], []]);
  });
});

describe("required parameters", () => {
  test.each([
    ["an example behind a reference", [{ $ref: "#/components/parameters/City" }], ["/a?city=S%C3%A3o%20Tom%C3%A9%26x"]],
    [
      "a default and an enum",
      [required("a", "query", { schema: { default: 0 } }), required("b", "query", { schema: { enum: ["x"] } })],
      ["/a?a=0&b=x"],
    ],
    ["an array", [required("a", "query", { explode: false, example: [1, 2] })], ["/a?a=1,2"]],
    ["a deep object", [required("f", "query", { style: "deepObject", example: { k: "v" } })], ["/a?f%5Bk%5D=v"]],
    ["nothing to go on", [required("a", "query")], []],
    [
      "a header that would change the method",
      [required("X-HTTP-Method-Override", "header", { example: "DELETE" })],
      [],
    ],
  ])("from %s", async (_name, parameters, urls) => {
    const components = { parameters: { City: required("city", "query", { example: "São Tomé&x" }) } };
    const graded = await gradeApi(contractWith({ "/a": { parameters } }, { components }), { "/a": json({}) });
    expect([called(graded), graded.caps]).toEqual([urls, []]);
  });

  test("ids come from lists, through two levels", async () => {
    const ids = [required("boat_id", "path"), required("tripNumber", "path")];
    const contract = contractWith({
      "/boats": LIST,
      "/boats/{id}/trips": { ...LIST, parameters: [required("id", "path")] },
      "/boats/{boat_id}/trips/{tripNumber}": { parameters: ids },
    });
    const graded = await gradeApi(contract, {
      "/boats": json([{ id: "b 1" }]),
      "/boats/b%201/trips": json([{ id: 5, number: 9 }]),
      "/boats/b%201/trips/9": json({}),
    });
    expect(graded.operations.map(({ live }) => live)).toEqual(["verified", "verified", "verified"]);
  });

  test("a value cannot leave its path segment", async () => {
    const graded = await gradeApi(
      contractWith({ "/a/{id}/b": { parameters: [required("id", "path", { example: ".." })] } }),
    );
    expect(called(graded)).toEqual([]);
  });
});

test("only GETs are sent, and none that names an action", async () => {
  const contract = contractWith({
    "/logout": {},
    "/user/sign-out": {},
    "/cache": { operationId: "flushCache" },
    "/cache-clear": {},
    "/index": { operationId: "Index_Purge" },
    "/drafts": { summary: "Deletes every draft" },
    "/engine/{verb}": { parameters: [required("verb", "path", { example: "stop" })] },
    "/api.php": { parameters: [required("action", "query", { example: "delete" })] },
    "/settings": { summary: "Update history of the settings" },
  });
  contract.paths["/settings"].delete = contract.paths["/settings"].get;
  const graded = await gradeApi(
    contract,
    { "/settings": json({}) },
    { headers: { authorization: "Bearer 0123456789abcdef" } },
  );
  expect(new Set(called(graded))).toEqual(new Set(["/settings"]));
  expect(new Set(graded.requests.map(({ method }) => method))).toEqual(new Set(["GET"]));
});

test("a redirect to an action is not followed", async () => {
  const { requests } = await gradeApi(contractWith({ "/me": {} }), {
    "/me": { status: 302, headers: { location: "/logout" } },
  });
  expect(requests.map(({ path }) => path)).not.toContain("/logout");
});

describe("an API with more operations than the budget", () => {
  const paths = Array.from({ length: 200 }, (_, n) => `/things${n}`);
  const serve = (broken) =>
    serveSite({
      "/openapi.json": json(contractWith(Object.fromEntries(paths.map((path) => [path, {}])))),
      ...Object.fromEntries(paths.map((path) => [path, broken.includes(path) ? GONE : json({})])),
    });

  test("is sampled by the seed: the same one gives the same result, and another other operations", async () => {
    const site = await serve([]);
    const [first, again, other] = [await gradeSite(site), await gradeSite(site), await gradeSite(site, { seed: 2 })];
    expect(again.run.result).toEqual(first.run.result);
    expect(called(first).length).toBeGreaterThanOrEqual(20);
    expect(called(other)).not.toEqual(called(first));
  });

  test("has what failed last time called again, whatever the seed", async () => {
    const [victim] = called(await gradeSite(await serve([])));
    const site = await serve([victim]);
    const retry = failedOperations((await gradeSite(site)).run.result);
    expect(retry).toEqual([`GET ${victim}`]);
    for (const seed of [2, 3, 4]) expect((await gradeSite(site, { seed, retry })).caps).toEqual(["claims-honesty"]);
  });
});
