import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { expect, test } from "vitest";
import { runCli } from "@/e2e/support/cli";
import { hosting, spec, step } from "@/e2e/support/suites";
import { site } from "@/e2e/support/transport";
import { handleRest } from "../rest/handler";
import { contextFor, shareRuntime } from "../runtime/request-context";
import { addKey } from "../services/accounts/api-keys";
import { receiptPieces } from "../services/receipts/download";
import { publishedKeys } from "../services/receipts/keys";

async function setUp() {
  const world = await hosting();
  const { runtime, actor, instance } = world;
  shareRuntime(runtime);
  const sent = [];
  const server = await site(async (request, response) => {
    const { method, headers, url } = request;
    const body = await buffer(request);
    sent.push(JSON.stringify(headers) + body);
    const [, id] = /^\/r\/(\w+)\.json$/.exec(url) ?? [];
    if (id) return response.end(await buffer(await receiptPieces(await contextFor(new Headers(headers)), id)));
    const answer = await handleRest(new Request(server.url + url, { method, headers, body }));
    response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
  });
  const cwd = instance.variables.ASSAY_DATA_DIR;
  const { key } = await addKey(runtime.db, actor, "ci", "full");
  const env = { ASSAY_URL: server.url, ASSAY_API_KEY: key, TOKEN: "local-0123456789" };
  return {
    ...world,
    sent,
    cwd,
    save: (name, text) => writeFile(join(cwd, name), text),
    assay: (...args) => runCli(args, { env, cwd }),
  };
}

test("--remote gives the local run's report and exit code, and saves the signed receipt", async () => {
  const { assay, save, cwd, api, state, runtime, addSecret, seen, sent } = await setUp();
  await addSecret("TOKEN", "stored-0123456789");
  await save(
    "spec.json",
    `\uFEFF${spec([step("read", "/broken/{{n}}", { headers: { "X-Thing": "{{env.TOKEN}}" } })])}\r\n`,
  );
  await save("rows.csv", "n\n1\n2\n");
  await save("keys.json", JSON.stringify(await publishedKeys(runtime)));
  const verify = (...flags) =>
    assay("verify", api.url, "--spec", "spec.json", "--iteration-data", "rows.csv", ...flags);

  const passed = await verify("--remote", "--receipt", "r.json", "--reporter-junit-out", "junit.xml");
  expect(passed).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("PASSED"),
    stderr: expect.stringContaining("/r/"),
  });
  expect(await readFile(join(cwd, "junit.xml"), "utf8")).toContain('tests="2"');
  expect((await assay("rejudge", "r.json", "--keys", "keys.json")).code).toBe(0);
  expect(seen.map(({ headers }) => headers["x-thing"])).toEqual(Array(2).fill("stored-0123456789"));

  state.broken = true;
  const [local, remote] = await Promise.all([verify("--json"), verify("--json", "--remote")]);
  expect([remote.code, JSON.parse(remote.stdout)]).toEqual([1, JSON.parse(local.stdout)]);
  expect(sent.join()).not.toContain("local-0123456789");

  const asked = sent.length;
  for (const flags of [
    ["--remote", "--expect-digest", ""],
    ["--remote", "-H", "X-Key: abc"],
    ["--credential", "key"],
  ])
    expect((await verify(...flags)).code).toBe(2);
  expect(sent).toHaveLength(asked);
});

test("apply stores a suite that a monitor names by its path, but not in a dry run", async () => {
  const { assay, save, cwd, api, call } = await setUp();
  await mkdir(join(cwd, "ops"));
  await save("ops/monitors.yaml", `monitors: [{ name: Orders, suite: ./orders.json, target: "${api.url}" }]`);
  const apply = (...flags) => assay("apply", "ops/monitors.yaml", ...flags);
  await save("ops/orders.json", spec([step("a", "/")]));
  expect((await apply("--dry-run")).stdout).toContain("+ Orders");
  expect((await call("listSuites")).items).toEqual([]);
  await apply();
  await save("ops/orders.json", spec([step("b", "/")]));
  expect((await apply()).stdout).toContain("~ Orders (suite)");
  const [newest, older] = (await call("listSuites")).items;
  expect([(await call("listMonitors")).items[0].suite, older.name]).toEqual([newest.digest, "Orders"]);
  await save("ops/orders.json", spec([]));
  expect(await apply()).toMatchObject({ code: 2, stderr: expect.stringContaining("./orders.json is not a valid") });
});
