import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { expect, test } from "vitest";
import { runCli } from "@/e2e/support/cli";
import { monitoring } from "@/e2e/support/monitors";
import { site } from "@/e2e/support/transport";
import { handleRest } from "../rest/handler";
import { shareRuntime } from "../runtime/request-context";
import { addKey } from "../services/accounts/api-keys";

const FILE = `x-usual: &usual
  every: 30s
monitors:
  - name: Health
    url: https://api.example.test/health
    <<: *usual
    tags:
  - name: Whole API
    grade: api.example.test
    every: 1h
`;

async function setUp() {
  const { runtime, actor, call, instance } = await monitoring();
  shareRuntime(runtime);
  const server = await site(async (request, response) => {
    const { method, headers } = request;
    const answer = await handleRest(
      new Request(server.url + request.url, { method, headers, body: await buffer(request) }),
    );
    response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
  });
  const folder = instance.variables.ASSAY_DATA_DIR;
  await writeFile(join(folder, "key"), `${(await addKey(runtime.db, actor, "ci", "full")).key}\n`);
  const env = { ASSAY_URL: server.url, ASSAY_API_KEY: "", ASSAY_API_KEY_FILE: "key" };
  async function apply(text, ...flags) {
    await writeFile(join(folder, "m.yaml"), text);
    return runCli(["apply", "m.yaml", ...flags], { env, cwd: folder });
  }
  const names = async () => (await call("listMonitors")).items.map(({ name }) => name);
  return { apply, names, piped: (input, ...flags) => runCli(["apply", "-", ...flags], { env, cwd: folder, input }) };
}

test("shows its plan, applies it, and deletes only when asked", async () => {
  const { apply, piped, names } = await setUp();
  expect(await apply(FILE, "--dry-run")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("+ Health\n+ Whole API\n2 to create, 0 to update, 0 to delete, 0 unchanged.\n"),
  });
  expect(await names()).toEqual([]);
  await apply(FILE);
  expect((await apply(`\uFEFF${FILE.replaceAll("\n", "\r\n")}`)).stdout).toBe(
    "0 created, 0 updated, 0 deleted, 2 unchanged.\n",
  );

  const least = "monitors: [{ name: Health, url: https://api.example.test/health, every: 1m }]";
  expect((await piped(least)).stdout).toMatch(/^~ Health \(every\)\n.*\nKept 1 monitor /);
  expect(JSON.parse((await piped(least, "--prune", "--format", "json")).stdout).deleted).toEqual(["Whole API"]);
  expect(await names()).toEqual(["Health"]);
});

test("a fault names its line, exits 2, and prunes nothing", async () => {
  const { apply, names } = await setUp();
  await apply(FILE);
  for (const [text, fault] of [
    [FILE.replace("1h", "soon"), 'm.yaml:10, field every (in "Whole API": must be a length of time'],
    [FILE.replace("1h", "1m"), 'm.yaml:10, field every, in "Whole API": A grade monitor runs every 5m at most'],
    [FILE.replace("tags:", "tgas: []"), 'm.yaml:7 (in "Health": unknown key "tgas"'],
    [`${FILE}monitors: []\n`, "m.yaml gives a key for the second time at line 11"],
    [`${FILE}prune: true\n`, 'm.yaml:11 has an unknown key "prune"'],
    ["", "m.yaml is empty"],
    ["monitors:\n", 'must hold a list under "monitors"'],
    ["monitors: []", "--allow-empty"],
  ]) {
    expect(await apply(text, "--prune")).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(fault) });
  }
  expect(await names()).toHaveLength(2);
});
