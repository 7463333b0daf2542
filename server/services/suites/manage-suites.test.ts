import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { refusal } from "@/e2e/support/monitors";
import { hosting, spec, step } from "@/e2e/support/suites";

const YAML = `\uFEFF$type: Suite
name: Orders
version: 2
environments:
  staging: { vars: { baseUrl: "https://staging.example.test", token: "{{env.STAGING}}", unused: "{{env.OTHER}}" } }
requirements:
  - { id: add, kind: endpoint, method: POST, path: /é, headers: { Authorization: "Bearer {{token}}" }, expect: {} }
`.replaceAll("\n", "\r\n");

test("a suite is kept as its exact bytes, once, beside other versions of its name", async () => {
  const { call, wait, instance } = await hosting();
  const first = await call("createSuite", { specText: spec([step("a", "/")]) });
  wait(1);
  const stored = await call("createSuite", { specText: YAML });
  const { digest } = stored;
  expect(stored).toMatchObject({
    digest: createHash("sha256").update(YAML).digest("hex"),
    writes: true,
    environments: [{ name: "staging", baseUrl: "https://staging.example.test", secrets: ["STAGING"] }],
  });
  wait(1);
  expect(await call("createSuite", { specText: YAML })).toEqual(stored);
  expect((await call("getSuite", { digest: `sha256:${digest}`, withText: true })).specText).toBe(YAML);
  const page = await call("listSuites", { search: "orde", limit: 1 });
  expect([...page.items, ...(await call("listSuites", { cursor: page.nextCursor })).items]).toEqual([stored, first]);

  const stranger = await instance.workspace();
  await stranger.call("createSuite", { specText: YAML });
  await call("deleteSuite", { digest });
  await expect(call("getSuite", { digest })).rejects.toMatchObject({ code: "not-found" });
  expect((await stranger.call("listSuites")).items).toHaveLength(1);
});

test("a credential written in a suite is refused without being repeated, unless it must be turned away", async () => {
  const { call } = await hosting();
  const key = "sk-0123456789abcdef";
  const store = (more, file = {}) => call("createSuite", { specText: spec([step("a", "/", more)], file) });
  const environments = { clean: { vars: { t: "{{env.T}}" } }, prod: { vars: { t: key } } };
  for (const [more, file] of [
    [{ headers: { Authorization: `Bearer ${key}` } }],
    [{ basicAuth: { user: "ada", password: key } }],
    [{ query: { api_key: key } }],
    [{ path: `/a?access_token=${key}` }],
    [{ headers: { "X-Api-Key": "{{t}}" } }, { $type: "Suite", environments }],
  ]) {
    const error = await store(more, file).catch((thrown) => thrown);
    expect(error).toMatchObject(refusal("bad-input", /credential written in it .* of "a"/));
    expect(error.message).not.toContain(key);
  }
  expect((await call("listSuites")).items).toEqual([]);
  await store({ headers: { Authorization: "Bearer not-a-valid-token" }, expect: { status: 401 } });
  await store({ headers: { Authorization: "Bearer {{env.T}}" }, query: { api_key: "{{env.T}}" } });
});
