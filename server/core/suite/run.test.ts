import { readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { get, notesApi, PASSWORD, specOf, TOKEN } from "@/e2e/fixtures/notes-api";
import { STAMP, serveSite } from "@/e2e/fixtures/site";
import { site } from "@/e2e/support/transport";
import { iterationsOf } from "@/lib/suite/result";
import { draftReceipt, receiptText } from "../attest";
import { rejudge } from "../rejudge";
import { orchard } from "../samples/orchard";
import { createTransport } from "../transport/transport";
import { readIterationData } from "./data";
import { planSuite } from "./plan";
import { runSuite } from "./run";
import { SUITE_JUDGE } from "./version";

const example = (name) => readFileSync(new URL(`../../../examples/suites/${name}`, import.meta.url), "utf8");
const csv = (text) => readIterationData(Buffer.from(text), "rows.csv");
const rows = (list) => readIterationData(Buffer.from(JSON.stringify(list)), "rows.json");
const secret = (name) => ({ NOTES_PASSWORD: PASSWORD, TOKEN })[name];
const say = (body, more = "") => `/say?body=${encodeURIComponent(body)}${more}`;

/** Every run must replay from its receipt. `recorded` is all that the receipt says, bodies included. */
async function run(target, text, request = {}, settings = {}) {
  const transport = createTransport({ allow: ["127.0.0.1"] });
  onTestFinished(() => transport.close());
  const plan = planSuite({ file: { name: "suite", bytes: Buffer.from(text) }, target, seed: 1, secret, ...request });
  const done = await runSuite(plan, transport, settings);
  const draft = draftReceipt({ ...done, kind: "suite", judge: SUITE_JUDGE }, STAMP);
  const receipt = receiptText(draft, null);
  expect(await rejudge(JSON.parse(receipt))).toMatchObject({ digests: { holds: true }, replay: { holds: true } });
  const steps = iterationsOf(done.result).flatMap(({ requirements }) => requirements);
  const recorded = receipt + [...draft.bodies.values()].map((body) => Buffer.from(body).toString()).join();
  return { ...done.result, steps, verdicts: steps.map(({ verdict }) => verdict).join(" "), recorded };
}

describe("a round trip", () => {
  test.each([1, 8])("signs in, writes, reads and cleans up for each row, %i at a time", async (concurrency) => {
    const api = await notesApi();
    const result = await run(
      api.base,
      example("notes.suite.yaml"),
      { data: csv(example("notes.csv")) },
      { concurrency },
    );
    expect(result.counts).toEqual({ pass: 18, fail: 0, skipped: 0 });
    expect(api.notes.size).toBe(0);
    expect(api.seen.map(({ raw }) => raw)).toContain('{"title":"007","stars":1}');
    expect(api.seen.map(({ url }) => url)).toContain("/v1/notes/9007199254740993");
    for (const text of [TOKEN, PASSWORD]) expect(result.recorded).not.toContain(text);
  });

  test("after a failure, bail runs only the clean-up of rows that began", async () => {
    const api = await notesApi();
    const broken = example("notes.suite.yaml").replace("required: [id, title]", "required: [owner]");
    const result = await run(api.base, broken, { data: csv("title\na\nb") }, { bail: true });
    expect(result.verdicts).toBe(`pass pass fail skipped pass skipped${" skipped".repeat(6)}`);
    expect([result.passed, api.notes.size]).toEqual([false, 0]);
  });

  test.each([false, true])("clean-up never falls back to the environment's id (bail: %s)", async (bail) => {
    const api = await notesApi();
    const steps = [
      get("first", "/missing"),
      get("create", "/missing", {}, { capture: { id: "id" } }),
      get("delete", "/echo/{{id}}", {}, { method: "DELETE", cleanup: true }),
    ];
    const result = await run(api.base, specOf(steps, { id: "precious" }), {}, { bail });
    expect(result.steps[2]).toMatchObject({
      cause: "unsent",
      detail: expect.stringContaining('"create" did not capture'),
    });
    expect(api.seen.map(({ method }) => method)).not.toContain("DELETE");
  });
});

test("each expectation passes what meets it and fails what does not", async () => {
  const body = '{"n":5,"s":"a.b","list":[{"id":1},2],"o":{"a":1,"b":[true]},"nil":null}';
  const at = (path, tests) => ({ paths: [{ path, ...tests }] });
  const pairs = [
    [{}, { status: 201 }],
    [{ status: [404, 200] }, { status: [404] }],
    [{ contentTypeIncludes: "JSON" }, { contentTypeIncludes: "html" }],
    [{ schema: { required: ["n"] } }, { schema: { properties: { s: { format: "email" } } } }],
    [at("o", { equals: { b: [true], a: 1 } }), at("o", { equals: { a: 1 } })],
    [at("n", { equals: 5 }), at("n", { equals: "5" })],
    [at("nil", { equals: null }), at("absent", { equals: null })],
    [at("list.0.id", { exists: true }), at("constructor", { exists: true })],
    [at("list.2", { exists: false }), at("nil", { exists: false })],
    [at("n", { oneOf: [4, 5] }), at("n", { oneOf: ["5"] })],
    [at("n", { gt: 4, lt: 6 }), at("n", { gt: 5 })],
    [at("n", { gte: 5, lte: 5 }), at("nil", { gte: 0 })],
    [at("s", { matches: "^a" }), at("absent", { matches: "." })],
    [at("s", { matches: "^{{dotted}}$" }), at("s", { matches: "^{{dots}}$" })],
    [at("s", { matches: "{{dots}}" }), at("s", { matches: "{{empty}}" })],
    [{ contentTypeIncludes: "json{{empty}}" }, { contentTypeIncludes: "{{empty}}" }],
    [at("list", { length: 2 }), at("o", { length: 2 })],
    [{ headers: { "X-Left": 7 } }, { headers: { "X-Left": "8" } }],
    [{ headers: { "x-left": { gt: 6, oneOf: [7] } } }, { headers: { etag: { exists: true } } }],
    [{ maxLatencyMs: 20_000 }, { maxLatencyMs: "{{dots}}" }],
  ];
  const steps = pairs.flat().map((each, index) => get(`${index}`, say(body, '&headers={"x-left":"7"}'), each));
  const result = await run((await notesApi()).base, specOf(steps, { dotted: "a.b", dots: "...", empty: "" }));
  expect(result.verdicts).toBe(pairs.map(() => "pass fail").join(" "));
});

test("an error page meets no path, an expected redirect is not followed, and unfinished steps fail", async () => {
  const api = await notesApi();
  const redirect = say("", '&status=302&headers={"location":"/v1/echo"}');
  const steps = [
    get("page", say("<html>"), { paths: [{ path: "error", exists: false }] }),
    get("followed", redirect),
    get("write", redirect, {}, { method: "POST" }),
    get("kept", redirect, { status: 302 }),
    get("nothing to capture", "/echo", {}, { capture: { id: "id" } }),
    get("todo", "/echo", {}, { todo: "check it" }),
    get("blocked", "/echo/blocked", {}, { blocked: "sign it" }),
    get("undefined", "/echo/blocked", { status: "{{nope}}" }),
  ];
  expect((await run(api.base, specOf(steps))).verdicts).toBe("fail pass fail pass fail fail fail fail");
  expect(api.seen.map(({ url }) => url)).not.toContain("/v1/echo/blocked");
});

test("every kind of discovery is judged from one look at the site", async () => {
  const good = await serveSite({}, orchard);
  expect(
    await run(good.origin, example("orchard.spec.json"), { data: rows([{}, {}]) }, { concurrency: 4 }),
  ).toMatchObject({ passed: true });
  expect(good.requests.filter(({ path }) => path === "/icp.json")).toHaveLength(1);
  const bare = await serveSite({});
  expect((await run(bare.origin, example("orchard.spec.json"))).counts).toEqual({ pass: 0, fail: 7, skipped: 0 });
});

describe("variables", () => {
  test("a capture beats a row, which beats a flag, which beats the environment", async () => {
    const api = await notesApi();
    const steps = [
      get("capture", say('{"a":"capture"}'), {}, { capture: { a: "a" } }),
      get("use", "{{baseUrl}}/echo/{{a}}/{{b}}/{{c}}/{{d}}"),
    ];
    const vars = { a: "env", b: "env", c: "env", d: "env", baseUrl: "https://staging.invalid" };
    await run(api.base, specOf(steps, vars), { vars: { a: "flag", b: "flag", c: "flag" }, data: csv("a,b\nrow,row") });
    expect(api.seen[1].url).toBe("/v1/echo/capture/row/flag/env");
  });

  test.each(["JSON", "YAML"])("long integers keep their digits and their type in %s", async (format) => {
    const api = await notesApi();
    const reply = say('{"id":9007199254740993,"text":"9007199254740993","o":{"ids":[9007199254740995]}}');
    const equals = (path, value) => ({ paths: [{ path, equals: value }] });
    const steps = [
      get("exact", reply, equals("id", "LONG3"), { capture: { id: "id", text: "text", o: "o" } }),
      get("neighbour", reply, equals("id", "LONG2")),
      get("typed", reply, equals("text", "{{id}}")),
      get("send", "/echo", {}, { method: "POST", body: ["{{id}}", "{{text}}", "{{o}}", "#{{id}}", "LONG7"] }),
    ];
    const text = specOf(steps).replace(/"LONG(\d)"/g, "900719925474099$1");
    expect((await run(api.base, format === "YAML" ? `---\n${text}` : text)).verdicts).toBe("pass fail fail pass");
    expect(api.seen[3].raw).toBe(
      '[9007199254740993,"9007199254740993",{"ids":[9007199254740995]},"#9007199254740993",9007199254740997]',
    );
  });

  test("a CSV's cell equals what it spells, and JSON data keeps its types", async () => {
    const api = await notesApi();
    const step = (value) => get(value, say(`{"v":${value}}`), { paths: [{ path: "v", equals: "{{v}}" }] });
    const spec = specOf(["7", '"7"', "true"].map(step));
    expect((await run(api.base, spec, { data: csv("v\n7\n007\nTRUE") })).verdicts).toBe(
      "pass pass fail fail fail fail fail fail pass",
    );
    expect((await run(api.base, spec, { data: rows([{ v: "7" }]) })).verdicts).toBe("fail pass fail");
  });

  test("a body that is text is sent as it is", async () => {
    const api = await notesApi();
    await run(api.base, specOf([get("text", "/echo", {}, { method: "POST", body: "# Title\n" })]));
    expect(api.seen[0].raw).toBe("# Title\n");
  });

  test("no value moves a request off its origin or path, or adds a header or a parameter", async () => {
    const [api, other] = [await notesApi(), await site()];
    const values = [
      other.url,
      `//${other.host}`,
      `@${other.host}`,
      "..",
      "a/../../..",
      "",
      null,
      "x\r\nx-added: 1",
      "x&admin=1#",
      "{{env.TOKEN}}",
    ];
    const steps = [
      get("link", "{{v}}"),
      get("segment", "/echo/{{v}}", {}, { method: "DELETE" }),
      get("query", "/echo?q={{v}}", {}, { query: { r: "{{v}}" } }),
      get("header", "/echo", {}, { headers: { "x-note": "{{v}}" } }),
      get("redirect", say("", `&status=302&headers={"location":"${other.url}"}`)),
    ];
    await run(api.base, specOf(steps), { data: rows(values.map((v) => ({ v }))) });
    expect(other.sockets).toEqual([]);
    for (const { method, url, headers } of api.seen) {
      expect(url).toMatch(method === "DELETE" ? /^\/v1\/echo\/[^?]+$/ : /^\/v1/);
      expect(new URL(url, api.url).searchParams.has("admin") || "x-added" in headers).toBe(false);
    }
    expect(JSON.stringify(api.seen)).not.toContain(TOKEN);
  });

  test("a captured link is followed without doubling the base path", async () => {
    const steps = [get("a", say('{"next":"/v1/echo"}'), {}, { capture: { next: "next" } }), get("b", "{{next}}")];
    expect((await run((await notesApi()).base, specOf(steps))).passed).toBe(true);
  });

  test.each([
    ["a column that is spelt otherwise", "Title\nx", /"Title" where the suite reads \{\{title\}\}/],
    ["a row that names another target", "baseUrl\nhttps://other.invalid", /Row 1 sets another baseUrl/],
  ])("%s is refused, not ignored", async (_what, data, message) => {
    await expect(run(undefined, example("notes.suite.yaml"), { data: csv(data) })).rejects.toThrow(message);
  });
});

describe("secrets", () => {
  const bearer = { headers: { Authorization: "Bearer {{token}}", "x-id": "{{late}}" } };
  test.each([
    ["of the environment", [get("a", "/echo?k={{env.TOKEN}}", { status: 500, schema: { type: "array" } })], {}],
    [
      "in a row that never ran",
      [get("a", "/missing"), get("b", "/echo", {}, bearer)],
      { data: rows([{}, { token: TOKEN }]) },
    ],
    ["in a flag", [get("a", "/echo", {}, bearer)], { vars: { token: TOKEN } }],
    ["in a header flag", [get("a", "/echo", { schema: { type: "array" } })], { headers: { "X-Api-Key": TOKEN } }],
    ["of basic authorization", [get("a", "/echo", {}, { basicAuth: { user: "ada", password: TOKEN } })], {}],
    [
      "fetched by a step that failed",
      [
        get("a", "/login", { status: 201 }, { method: "POST", body: PASSWORD, capture: { token: "token" } }),
        get("b", "/echo", {}, bearer),
      ],
      {},
    ],
  ])("a secret %s is not recorded", async (_what, steps, request) => {
    const { recorded } = await run((await notesApi()).base, specOf(steps), request, { bail: true });
    expect(recorded).not.toContain(TOKEN);
    expect(recorded).not.toContain(btoa(`ada:${TOKEN}`));
  });

  test("nor is the token of another environment", async () => {
    const suite = JSON.parse(specOf([get("a", "/echo", {}, bearer)], { token: "staging-token", late: 1 }));
    suite.environments.live = { vars: { token: TOKEN } };
    expect((await run((await notesApi()).base, JSON.stringify(suite), { environment: "test" })).recorded).not.toContain(
      TOKEN,
    );
  });

  test("masking changes no verdict", async () => {
    const tests = [
      { equals: "{{env.TOKEN}}" },
      { matches: "^tok_9" },
      { length: TOKEN.length },
      { matches: "secret" },
      { equals: "[secret:TOKEN]" },
    ];
    const steps = tests.map((each, index) =>
      get(`${index}`, "/say", { paths: [{ path: "t", ...each }] }, { method: "POST", body: { t: "{{env.TOKEN}}" } }),
    );
    const result = await run((await notesApi()).base, specOf(steps));
    expect(result.verdicts).toBe("pass pass pass fail fail");
    expect(result.recorded).not.toContain(TOKEN);
  });
});

test("neighbouring reads run side by side, and a write waits for them", async () => {
  let release = () => {};
  const bothCame = new Promise((resolve) => {
    release = resolve;
  });
  const api = await notesApi(() => (api.seen.length === 2 ? release() : bothCame));
  const steps = [get("a", "/echo"), get("b", "/echo"), get("c", "/echo", {}, { method: "POST" }), get("d", "/echo")];
  expect((await run(api.base, specOf(steps), {}, { concurrency: 8 })).passed).toBe(true);
  expect(api.seen.map(({ method }) => method)).toEqual(["GET", "GET", "POST", "GET"]);
});

test("a step may expect a rate limit, and clean-up is sent during the pause that another step met", async () => {
  const { url, requests } = await site(({ method }, response) =>
    response.writeHead(method === "GET" ? 429 : 204, { "retry-after": "60" }).end(),
  );
  const steps = [
    { id: "limited", kind: "endpoint", method: "GET", path: "/", expect: { status: 429 } },
    { id: "surprised", kind: "endpoint", method: "GET", path: "/", expect: {} },
    { id: "tidy", kind: "endpoint", method: "DELETE", path: "/1", expect: { status: 204 }, cleanup: true },
  ];
  const { verdicts } = await run(
    url,
    JSON.stringify({ $type: "PinnedSpec", name: "Limits", version: "1", requirements: steps }),
  );
  expect([verdicts, requests.length]).toEqual(["pass fail pass", 3]);
});
