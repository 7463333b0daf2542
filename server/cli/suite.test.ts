import { spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { get, notesApi, PASSWORD, specOf, TOKEN } from "@/e2e/fixtures/notes-api";
import { contractWith, json, serveSite } from "@/e2e/fixtures/site";
import { cliPath, runCli } from "@/e2e/support/cli";
import { site } from "@/e2e/support/transport";
import { ROOT } from "@/scripts/root.mjs";
import { orchardContract } from "@/server/core/samples/orchard-contract";

const folder = mkdtempSync(join(tmpdir(), "assay-suite-"));
afterAll(() => rmSync(folder, { recursive: true }));

const env = { NOTES_PASSWORD: PASSWORD };
const assay = (...args) => runCli(args, { cwd: folder, env });
const read = (name) => readFileSync(join(folder, name), "utf8");
function save(name, value) {
  writeFileSync(join(folder, name), typeof value === "string" ? value : JSON.stringify(value, null, 1));
  return name;
}
const NOTES = join(ROOT, "examples/suites/notes.suite.yaml");
const ECHO = save("echo.json", specOf([get("echo", "/echo")]));

test("only the pinned file is run, and a stale report does not outlive a refusal", async () => {
  const api = await notesApi();
  const pin = createHash("sha256").update(read(ECHO)).digest("hex");
  const verify = (...more) => assay("verify", api.base, "--spec", ECHO, "--reporter-junit-out", "new/pin.xml", ...more);
  expect((await assay("spec-digest", ECHO)).stdout).toBe(`${pin}\n`);
  expect((await verify(`--expect-digest=sha256:${pin}`)).code).toBe(0);
  for (const flags of [
    ["--expect-digest="],
    ["--expect-digest", ""],
    ["--expect-digest", "0".repeat(64), "--expect-digest", pin],
    [`--expect-digest=${"0".repeat(64)}`],
  ])
    expect((await verify(...flags)).code).toBe(2);
  expect(api.seen).toHaveLength(1);
  expect(read("new/pin.xml")).toMatch(/errors="1".*is not the pinned file/s);
});

test("every report is written, with no secret in it, and the receipt replays", async () => {
  const api = await notesApi();
  const suite = save(
    "wrong.yaml",
    readFileSync(NOTES, "utf8").replace("{ path: done, equals: true }", '{ path: done, equals: "{{token}}" }'),
  );
  const { code, stdout } = await assay(
    ...["suite", suite, "--target", api.base, "--iteration-data", save("rows.csv", "title;stars\r\na;1\r\nb;2\r\n")],
    ...[
      "--reporter",
      "cli,junit",
      "--reporter",
      "json",
      "--reporter-junit-out",
      "r/a.xml",
      "--reporter-json-out",
      "r/a.json",
      "--receipt",
      "receipt.json",
    ],
  );
  expect([code, stdout]).toEqual([1, expect.stringContaining("10 passed, 2 failed; 0 of 2 rows passed.")]);
  expect(read("r/a.xml")).toMatch(
    /<testsuites name="Notes" tests="12" failures="2" errors="0" skipped="0" time="[\d.]+">/,
  );
  expect(JSON.parse(read("r/a.json")).iterations[1].requirements[3]).toMatchObject({ id: "update", verdict: "fail" });
  expect(stdout + read("r/a.xml") + read("r/a.json")).not.toContain(TOKEN);
  expect((await assay("rejudge", "receipt.json", "--allow-unsigned")).code).toBe(0);
});

test("what a target says stays text in JUnit", async () => {
  const { url } = await site((_request, response) => response.end('"]]></failure><x a=\\"\\u0000\uffff\\ud800 &"'));
  const spec = save(
    "odd.json",
    specOf([get('<"\u001b\ud800', "/"), get("b", "/", { paths: [{ path: "", equals: 1 }] })]),
  );
  const { stdout } = await assay("verify", url, "--spec", spec, "--reporter", "junit");
  expect(stdout).toContain("]]&gt;&lt;/failure&gt;&lt;x");
  expect(stdout.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\uffff]|<x|&(?!amp;|lt;|gt;|quot;)/u);
});

test("a target that does not answer is exit 3, and an undefined variable is exit 1", async () => {
  const { url } = await site((request) => request.socket.destroy());
  expect((await assay("verify", url, "--spec", NOTES)).code).toBe(3);
  const unset = await assay("verify", url, "--spec", save("unset.json", specOf([get("a", "/{{id}}")])));
  expect(unset).toMatchObject({ code: 1, stdout: expect.stringContaining("{{id}} is not defined") });
});

test.each([
  [["--reporter", "junit", "--reporter-out", `${ECHO}/a.xml`], /could not be written/],
  [["--reporter", "xml"], /no reporter "xml"/],
  [["--reporter-out", "a.xml"], /needs --reporter/],
  [["--reporter", "junit,json", "--reporter-out", "both"], /takes another report/],
  [["--out", ECHO], /is read by this run/],
])("a report that cannot be written is exit 2: %j", async (flags, message) => {
  const { code, stderr } = await assay("verify", (await notesApi()).base, "--spec", ECHO, ...flags);
  expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
});

test.runIf(existsSync("/dev/full"))("nor does a full disk behind standard output pass", () => {
  const args = [cliPath(), "verify", "orchard.sample.test", "--spec", join(ROOT, "examples/suites/orchard.spec.json")];
  expect(spawnSync(process.execPath, args).status).toBe(0);
  expect(
    spawnSync(process.execPath, args, { stdio: ["ignore", openSync("/dev/full", "w"), "ignore"] }).status,
  ).not.toBe(0);
});

test("Ctrl-C still cleans up, and does not pass", async () => {
  const api = await notesApi(async ({ method }) => {
    if (method !== "GET") return;
    child.kill("SIGINT");
    await once(child.stderr, "data");
  });
  const child = spawn(process.execPath, [cliPath(), "suite", NOTES, "--target", api.base], { env });
  expect((await once(child, "exit"))[0]).toBe(3);
  expect(api.seen.map(({ method }) => method)).toEqual(["POST", "POST", "GET", "DELETE"]);
  expect(api.notes.size).toBe(0);
});

describe("a baseline", () => {
  test("passes findings that have only moved, and fails a new one", async () => {
    const contract = structuredClone(orchardContract);
    const { parameters } = contract.paths["/trees"].get;
    parameters.push({ name: "old", in: "query" });
    await assay("score", save("api.json", contract), "--json", "--out", "base.json");
    const score = (...more) => assay("score", save("api.json", contract), "--baseline", "base.json", ...more);
    parameters.reverse();
    expect(await score("--min-score", "100")).toMatchObject({
      code: 0,
      stderr: expect.stringContaining("So was the baseline's"),
    });
    parameters[0].name = "fresh";
    expect(await score("--reporter-junit-out", "score.xml")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("`fresh` has no type"),
    });
    expect(read("score.xml")).toMatch(/name="typed-parameters[^>]*>\s*<failure/);
    expect((await assay("score", "api.json", "--baseline", ECHO)).code).toBe(2);
  });

  test("holds whatever the seed, until an operation breaks or the API cannot be graded", async () => {
    const schema = { type: "object", required: ["count"] };
    const contract = contractWith(Object.fromEntries(Array.from({ length: 90 }, (_, n) => [`/shelf${n}`, { schema }])));
    let answer = ({ pathname }) => json(/[05]$/.test(pathname) ? {} : { count: 1 });
    const { origin } = await serveSite({ "/openapi.json": json(contract) }, (url) =>
      url.pathname.startsWith("/shelf") ? answer(url) : json({}, 404),
    );
    await assay("grade", origin, "--seed", "1", "--json", "--out", "live.json");
    const grade = (target, seed) => assay("grade", target, "--seed", seed, "--baseline", "live.json");
    for (const seed of ["2", "3"]) expect(await grade(origin, seed)).toMatchObject({ code: 0 });
    answer = () => json({});
    expect((await grade(origin, "4")).code).toBe(1);
    expect((await grade((await site((request) => request.socket.destroy())).url, "1")).code).toBe(3);
  });
});
