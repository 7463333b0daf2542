import { expect } from "@playwright/test";
import { createTRPCClient, httpLink } from "@trpc/client";
import { Ajv2020 } from "ajv/dist/2020.js";
import { startCountedApi } from "./fixtures/counted-api";
import { assay, CLIENTS, newKey, overHttp } from "./journeys/agent";
import { expectSound, open, test } from "./journeys/test";
import { type RunningServer, startServer } from "./support/server";

let server: RunningServer;
let key: string;
test.beforeAll(async () => {
  server = await startServer();
  key = await newKey(server);
});
test.afterAll(() => server.stop());

async function rest(method, path, body?, headers = {}) {
  const response = await fetch(`${server.url}/api/v1${path}`, {
    method,
    headers: { authorization: `Bearer ${key}`, "content-type": "application/json", ...headers },
    body: typeof body === "string" ? body : JSON.stringify(body),
  });
  return { status: response.status, headers: Object.fromEntries(response.headers), body: await response.json() };
}

const monitor = (name, more = {}) => ({ name, url: `${server.url}/health`, paused: true, ...more });

/** The one finding that is tolerated: effects keep these three names in snake case. */
const FIXED_NAMES = /^naming-style .*, unlike (`(connection_id|correlation_key|idempotency_key)`(, | and |\.$))+$/;

test("Assay grades its own production build A+, with every AX point", async () => {
  const { grade, ax, checks, operations } = JSON.parse(
    await assay(["grade", server.url, "--format", "json", "--seed", "1"]),
  );
  expect(
    checks
      .filter(({ verdict }) => verdict === "fail")
      .flatMap(({ id, findings }) => findings.map((it) => `${id} ${it.operation}: ${it.message}`))
      .filter((finding) => !FIXED_NAMES.test(finding)),
  ).toEqual([]);
  expect([grade, ax.items.filter(({ earned }) => !earned).map(({ check }) => check)]).toEqual(["A+", []]);
  expect(operations.map(({ method }) => method)).toContain("TOOL");
});

test("one fixture and one seed give one result on the command line, tRPC, REST and MCP", async () => {
  const api = await startCountedApi();
  api.notes = [7];
  const input = { target: api.host, seed: 5, detail: "full" };
  const printed = JSON.parse(await assay(["grade", api.host, "--seed", "5", "--format", "json"]));
  const answers = [
    await createTRPCClient({ links: [httpLink({ url: `${server.url}/api/trpc` })] }).verifyDomain.query(input),
    (await rest("POST", "/verify-domain", input)).body,
    await (await overHttp(CLIENTS[0], server.url)).call("verify_domain", input),
  ];
  api.close();
  expect(printed.caps).toEqual(["schema-conformance"]);
  for (const { result, receiptId } of answers) expect(result).toEqual({ ...printed, receiptId });
});

test("a list is paged by cursor, filtered, and trimmed to its fields", async () => {
  await rest("POST", "/monitors/apply", {
    monitors: Array.from({ length: 60 }, (_, n) => monitor(`paged ${n}`, { tags: n < 5 ? ["few"] : [] })),
  });
  const first = (await rest("GET", "/monitors?text=paged")).body;
  const second = (await rest("GET", `/monitors?text=paged&cursor=${encodeURIComponent(first.nextCursor)}`)).body;
  expect([
    first.items.length,
    new Set([...first.items, ...second.items].map(({ id }) => id)).size,
    second.nextCursor,
  ]).toEqual([50, 60, null]);
  expect((await rest("GET", "/monitors?tag=few&limit=2&fields=name,tags")).body.items).toEqual(
    [0, 1].map((n) => ({ name: `paged ${n}`, tags: ["few"] })),
  );
});

test("an Idempotency-Key makes one monitor, however often and at once it is sent", async () => {
  const create = (body) => rest("POST", "/monitors", body, { "idempotency-key": "once" });
  expect((await create({ name: "once" })).status).toBe(400);
  const racing = await Promise.all(Array.from({ length: 5 }, () => create(monitor("once"))));
  const again = await create(monitor("once"));
  expect([again.status, again.headers["idempotent-replayed"]]).toEqual([201, "true"]);
  for (const { status, body } of racing)
    expect(status === 201 ? body.id : body.code).toBe(status === 201 ? again.body.id : "conflict");
  expect((await create(monitor("twice"))).body.detail).toContain("another request");
  expect(
    (
      await rest("POST", "/monitors", monitor("once"), {
        "idempotency-key": "once",
        authorization: `Bearer ${await newKey(server)}`,
      })
    ).body.id,
  ).not.toBe(again.body.id);
});

test("errors are RFC 9457, name the cause and give the next step", async () => {
  for (const [status, cause, request] of [
    [401, "/dashboard/keys", ["GET", "/monitors", undefined, { authorization: "Bearer wrong" }]],
    [400, "limit", ["GET", "/monitors?limit=many"]],
    [400, '"colour"', ["GET", "/monitors?fields=colour"]],
    [400, '"tags"', ["GET", "/monitors?tags=a"]],
    [400, "not valid JSON", ["POST", "/monitors", "{"]],
    [400, "JSON object", ["POST", "/monitors", "[]"]],
    [404, "openapi.json", ["GET", ""]],
    [404, "openapi.json", ["GET", "/nothing"]],
    [405, "GET", ["DELETE", "/capabilities"]],
    [422, "OpenAPI", ["POST", "/score-api", { specText: "{}" }]],
  ]) {
    const { headers, body } = await rest(...request);
    expect(body).toMatchObject({ status, detail: expect.stringContaining(cause), next: expect.any(String) });
    expect(headers).toMatchObject({
      "content-type": "application/problem+json",
      "ratelimit-remaining": expect.any(String),
    });
  }
});

test("past its rate limit a caller gets 429, and another does not", async () => {
  const strict = await startServer({ ASSAY_API_REQUESTS_PER_MINUTE: "2", ASSAY_DATA_DIR: server.dataDir });
  const get = (headers = {}) => fetch(`${strict.url}/api/v1/capabilities`, { headers });
  const answers = [await get(), await get(), await get(), await get({ authorization: `Bearer ${key}` })];
  await strict.stop();
  expect(answers.map(({ status }) => status)).toEqual([200, 200, 429, 200]);
  expect(Number(answers[2].headers.get("retry-after"))).toBeGreaterThan(0);
});

test("every example in our contract fits its schema", async () => {
  const { paths } = await (await fetch(`${server.url}/openapi.json`)).json();
  const ajv = new Ajv2020({ strict: false, validateFormats: false });
  const misfits = Object.values(paths)
    .flatMap(Object.values)
    .flatMap(({ operationId, requestBody, responses }) =>
      [requestBody, responses[200], responses[201]]
        .flatMap((part) => part?.content["application/json"] ?? [])
        .flatMap(({ schema, example }) => (ajv.validate(schema, example) ? [] : `${operationId}: ${ajv.errorsText()}`)),
    );
  expect(misfits).toEqual([]);
});

test("every address in our own surfaces answers", async () => {
  const files = [
    "/llms.txt",
    "/icp.json",
    "/.well-known/api-catalog",
    "/.well-known/ai-catalog.json",
    "/api/mcp/server-card",
  ];
  const texts = await Promise.all(files.map(async (path) => (await fetch(server.url + path)).text()));
  const paths = new Set(
    [...texts.join().matchAll(new RegExp(`${server.url}(/[\\w./-]*\\w)`, "g"))].map(([, path]) => path),
  );
  const read = [...paths].filter((path) => !/^\/grade\/|^\/api\/(v1|mcp$)/.test(path));
  expect(read.length).toBeGreaterThan(6);
  for (const path of read) expect((await fetch(server.url + path)).status, path).toBe(200);
  const root = await fetch(server.url, { headers: { accept: "text/markdown" } });
  expect([await root.text(), root.headers.get("vary")]).toEqual([texts[0], expect.stringMatching(/accept(,|$)/i)]);
});

test("the reference calls the API and no other site, and the connect page has this server's address", async ({
  page,
  baseURL,
}) => {
  await page.goto("/docs");
  await page
    .getByRole("button", { name: /GET.*\/capabilities/i })
    .first()
    .click();
  await page.getByRole("button", { name: "Execute" }).click();
  await expect(page.locator(".live-responses-table")).toContainText('"anonymous"');

  await open(page, "/connect");
  await page.getByRole("tab", { name: "Cursor" }).click();
  expect(JSON.parse(await page.getByRole("tabpanel").locator("pre").first().innerText())).toEqual({
    mcpServers: { assay: { url: `${baseURL}/api/mcp` } },
  });
  await expectSound(page);
});
