import { once } from "node:events";
import { request as httpRequest } from "node:http";
import { expect, test } from "@playwright/test";
import { createTRPCClient, httpBatchLink } from "@trpc/client";
import { verifyReceipt } from "@/lib/receipt/verify";
import { notesContract, startCountedApi } from "./fixtures/counted-api";
import { startServer } from "./support/server";

const HTML = { accept: "text/html" };
const JSON_ONLY = { accept: "application/json" };

const withApi = test.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  api: async ({}, use) => {
    const api = await startCountedApi();
    await use(api);
    api.close();
  },
});

const clientOf = (url) => createTRPCClient({ links: [httpBatchLink({ url: `${url}/api/trpc` })] });

async function ended(url, run) {
  await expect
    .poll(async () => (await clientOf(url).followRun.query(run)).state, { intervals: [50] })
    .not.toBe("running");
  return clientOf(url).followRun.query(run);
}

withApi("one address serves a grade as markdown, JSON and HTML", async ({ request, api, baseURL }) => {
  const path = `/grade/${api.host}`;
  expect((await request.get(path, { headers: HTML })).status()).toBe(200);
  expect(api.requests).toEqual([]);

  const markdown = await request.get(path);
  api.requests.length = 0;
  const json = await request.get(`/grade/${encodeURIComponent(api.host)}`, { headers: JSON_ONLY });
  const result = await json.json();
  const rendered = await request.get(path, {
    headers: { ...HTML, "content-security-policy": "script-src 'nonce-FirstVisitor'" },
  });
  const stored = await request.get(path, { headers: HTML });
  const navigation = await request.get(path, { headers: { rsc: "1" } });
  for (const [response, type] of [
    [markdown, "text/markdown"],
    [json, "application/json"],
    [rendered, "text/html"],
    [stored, "text/html"],
    [navigation, "text/x-component"],
  ]) {
    expect(response.headers()).toMatchObject({
      "content-type": expect.stringContaining(type),
      "x-content-type-options": "nosniff",
      vary: expect.stringMatching(/(^|, )Accept(,|$)/),
    });
    expect(await response.text()).toContain(result.receiptId);
  }
  expect(await stored.text()).not.toContain("FirstVisitor");
  expect((await stored.text()).split("</head>")[0]).toContain("og:image");
  expect(await markdown.text()).toContain(`${baseURL}/r/${result.receiptId}`);

  for (const below of [path, `/r/${result.receiptId}`]) {
    expect(
      await (await request.get(`${below}/report.json`, { headers: { "accept-encoding": "identity" } })).json(),
    ).toEqual(result);
    expect(await (await request.get(`${below}/report.md`)).text()).toBe(await markdown.text());
    expect(await (await request.get(`${below}/badge.svg`)).text()).toContain(`>${result.grade} (${result.score})<`);
  }
  const keys = await request.get("/.well-known/jwks.json");
  expect(keys.headers()["access-control-allow-origin"]).toBe("*");
  const receipt = await (await request.get(`/r/${result.receiptId}.json`)).json();
  expect(await verifyReceipt(receipt, await keys.json())).toMatchObject({
    digests: { holds: true },
    signature: { holds: true },
  });
  expect(receipt.body.commit).toBe((await (await request.get("/health")).json()).commit);
  expect(api.requests).toEqual([]);
});

withApi("faults are one sentence in the form that was asked for", async ({ request, api }) => {
  const refused = `/grade/me%40${api.host}`;
  const markdown = await request.get(refused);
  expect([markdown.status(), await markdown.text()]).toEqual([
    422,
    "An address may not contain a user name or password.\n",
  ]);
  const json = await request.get(refused, { headers: JSON_ONLY });
  expect(json.headers()["content-type"]).toBe("application/problem+json");
  expect(await json.json()).toMatchObject({ status: 422, code: "refused-address" });
  for (const path of ["/r/nonsense.json", `/r/${"0".repeat(32)}.json`, "/r/%00/report.md"]) {
    expect((await request.get(path)).status()).toBe(404);
  }

  expect((await request.get("/grade/%zz")).status()).toBe(400);
  expect((await request.get(`/grade/http://${api.host}/`, { maxRedirects: 0 })).headers().location).toBe(
    `/grade/${api.host}`,
  );

  api.down = true;
  expect(await (await request.get(`/grade/${api.host}/badge.svg`)).text()).toContain(">not graded<");
});

test("an upload is scored and deleted, and one past the limit is refused unread", async ({ request, baseURL }) => {
  const run = await (await request.post("/api/upload?name=notes.json", { data: notesContract() })).json();
  const { path, receiptId, deleteToken } = await ended(baseURL, run);
  expect((await request.get(path)).headers()["x-robots-tag"]).toBe("noindex");
  await clientOf(baseURL).deleteReport.mutate({ receiptId, token: deleteToken });
  expect((await request.get(`${path}.json`)).status()).toBe(404);

  for (const route of ["upload", "trpc/scoreDocument"]) {
    const headers = { "content-length": 64 * 2 ** 20 + 1, "content-type": "application/json" };
    const upload = httpRequest(`${baseURL}/api/${route}`, { method: "POST", headers });
    upload.write("{");
    const [response] = await once(upload, "response");
    upload.destroy();
    expect(response.statusCode).toBe(413);
  }
});

test("a caller cannot choose the address that its runs count against", async () => {
  const server = await startServer({ ASSAY_RUNS_PER_MINUTE: "1" });
  const start = (address) =>
    fetch(`${server.url}/api/trpc/scoreDocument`, {
      method: "POST",
      headers: { "content-type": "application/json", "x-forwarded-for": address, "x-assay-caller": address },
      body: JSON.stringify({ document: { text: "{}" } }),
    });
  try {
    expect((await start("192.0.2.1")).status).toBe(200);
    const refused = await start("192.0.2.2");
    expect(refused.status).toBe(429);
    expect(Number(refused.headers.get("retry-after"))).toBeGreaterThan(0);
    expect((await refused.json()).error.data).toEqual(expect.not.objectContaining({ stack: expect.anything() }));
  } finally {
    await server.stop();
  }
});
