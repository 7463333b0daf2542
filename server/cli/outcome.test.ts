import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { startProviders } from "@/e2e/fixtures/providers";
import { runCli } from "@/e2e/support/cli";
import { removeDataDir, temporaryDataDir } from "@/e2e/support/temporary-folder";

it("verifies a YAML request, and its receipt replays offline", async () => {
  const { providers, close } = await startProviders(['{"id":9007199254740993}', '{"id":9007199254740993}']);
  const cwd = temporaryDataDir();
  onTestFinished(() => removeDataDir(cwd));
  const lines = providers.map(({ name, url }) => `  - name: ${name}\r\n    url: ${url}\r\n    result_path: id\r\n`);
  await writeFile(join(cwd, "ask.yaml"), `\ufeffgoal: The id\r\nproviders:\r\n${lines.join("")}`);
  const ran = await runCli(["outcome", "ask.yaml", "--format", "json", "--out", "out.json", "--receipt", "r.json"], {
    cwd,
  });
  close();
  expect(ran).toEqual({ code: 0, stdout: "", stderr: "" });
  expect(JSON.parse(await readFile(join(cwd, "out.json"), "utf8"))).toMatchObject({
    verdict: "VERIFIED",
    result: "9007199254740993",
  });
  expect((await runCli(["rejudge", "r.json", "--allow-unsigned"], { cwd })).code).toBe(0);
});

it("exits 1 when UNVERIFIED, and follows no redirect to a private origin that the request does not name", async () => {
  const { providers, replies, requests, close } = await startProviders(["1", "", "1"]);
  onTestFinished(close);
  replies[1] = (_request, response) => response.writeHead(302, { location: providers[2].url }).end();
  const { code, stdout } = await runCli(["outcome", "-"], {
    input: JSON.stringify({ providers: providers.slice(0, 2) }),
  });
  expect([code, requests.length]).toEqual([1, 2]);
  expect(stdout).toMatch(/^UNVERIFIED.*HTTP error.*loopback.*Nothing was paid/s);
});

it("exits 2 for bad input, and names its line", async () => {
  const input = "providers:\n  - { name: a, url: 'http://127.0.0.1:1' }\n  - { name: b, url: 'http://127.0.0.1:2' }\n";
  const { code, stderr } = await runCli(["outcome", "-"], { input });
  expect([code, stderr]).toEqual([2, expect.stringMatching(/line 1.*not independent/)]);
});
