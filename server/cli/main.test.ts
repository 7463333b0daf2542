import { spawnSync } from "node:child_process";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { contractWith, json, receiptOf, serveSite } from "@/e2e/fixtures/site";
import { runCli } from "@/e2e/support/cli";
import { runGrade } from "@/server/core/grade/run";
import { orchard } from "@/server/core/samples/orchard";
import { orchardContract } from "@/server/core/samples/orchard-contract";
import { generateSigningKey, signerFrom } from "@/server/core/signing";

const folder = await mkdtemp(join(tmpdir(), "assay-cli-"));
afterAll(() => rm(folder, { recursive: true }));

const assay = (args, input) => runCli(args, { cwd: folder, input });
const save = (name, value) => writeFile(join(folder, name), typeof value === "string" ? value : JSON.stringify(value));
const ORCHARD = JSON.stringify(orchardContract);

describe("grade", () => {
  test("a bare private host is graded over plain http, with the result alone on standard output", async () => {
    const { host, origin } = await serveSite({}, orchard);
    const { code, stdout, stderr } = await assay([
      host,
      "--format",
      "json",
      "--min-grade",
      "a+",
      "--receipt",
      "live.json",
    ]);
    expect([code, stderr]).toEqual([0, ""]);
    expect(JSON.parse(stdout)).toMatchObject({ target: origin, rubric: "1", grade: "A+", caps: [], ax: { points: 8 } });
    expect((await assay(["rejudge", "live.json", "--allow-unsigned"])).code).toBe(0);
  });

  test("has a gate only when asked", async () => {
    expect(await assay(["grade", "ferry.sample.test"])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("Capped at C"),
    });
    expect(await assay(["grade", "ferry.sample.test", "--min-grade", "B"])).toMatchObject({
      code: 1,
      stderr: "assay: The grade C is below --min-grade B.\n",
    });
  });

  test("a host that cannot be heard exits 3, and passes no gate", async () => {
    const { origin } = await serveSite({}, (_url, _headers, request) => void request.destroy());
    const { code, stdout, stderr } = await assay(["grade", origin, "--min-grade", "F", "--format", "json"]);
    expect([code, JSON.parse(stdout).grade]).toEqual([3, null]);
    expect(stderr).toMatch(/^assay: [^\n]*127\.0\.0\.1[^\n]*\.\n$/);
  });

  test("--header reaches the API and not the receipt, and --spec may be standard input", async () => {
    const site = await serveSite({ "/me": (_url, { authorization }) => json({ authorization }) });
    const args = [
      "grade",
      site.origin,
      "--spec",
      "-",
      "--header",
      "Authorization: Bearer s3cr3t-t0ken-value",
      "--receipt",
      "private.json",
    ];
    const { stdout } = await assay(args, JSON.stringify(contractWith({ "/me": {} })));
    expect(site.requests.map(({ headers }) => headers.authorization)).toContain("Bearer s3cr3t-t0ken-value");
    const receipt = await readFile(join(folder, "private.json"), "utf8");
    expect([stdout, receipt, ...Object.values(JSON.parse(receipt).bodies).map(atob)].join()).not.toContain("s3cr3t");
    expect(stdout).toContain("1 verified live");
  });
});

describe("score", () => {
  test("a file, a URL and standard input give one score", async () => {
    await save("orchard.json", ORCHARD);
    const { origin } = await serveSite({}, orchard);
    const runs = await Promise.all(
      ["orchard.json", `${origin}/openapi.json`, "-"].map((from) =>
        assay(["score", from, "--format", "json"], ORCHARD),
      ),
    );
    expect(runs.map(({ stdout }) => JSON.parse(stdout))).toMatchObject(runs.map(() => ({ grade: "A", score: 100 })));
  });

  test("--tag and --query narrow it, and --out takes it off the screen", async () => {
    const { stdout } = await assay(
      ["score", "-", "--tag", "Harvests", "--query", "record weight", "--format", "json", "--out", "out.json"],
      ORCHARD,
    );
    expect(stdout).toBe("");
    expect(JSON.parse(await readFile(join(folder, "out.json"), "utf8")).operations).toMatchObject([{ method: "POST" }]);
  });

  test("a reference to another private address is not followed", async () => {
    const other = await serveSite({ "/a.json": json({ type: "object" }) });
    const { stdout } = await assay(
      ["score", "-", "--format", "json"],
      JSON.stringify(contractWith({ "/a": { schema: { $ref: `${other.origin}/a.json` } } })),
    );
    expect([other.requests, JSON.parse(stdout).checks.find(({ id }) => id === "refs-resolve").verdict]).toEqual([
      [],
      "inconclusive",
    ]);
  });

  test("--min-score is a gate, and a document with no operations passes none", async () => {
    expect((await assay(["score", "-", "--min-score", "95"], JSON.stringify(contractWith({ "/a": {} })))).code).toBe(1);
    expect((await assay(["score", "-", "--min-score", "0"], JSON.stringify(contractWith({})))).code).toBe(3);
  });
});

test.each([
  [["score", "missing.yaml"], "", "no such file"],
  [["score", "-"], '{"name":"a-package"}', "not an OpenAPI document"],
  [["score", "-"], "openapi: 3.1.0\npaths:\n  a: [\n", "line"],
  [["score", "-", "--tag", "nope"], ORCHARD, 'No operation matches the tag "nope"'],
  [["score", "-", "--out", "no/such/folder.txt"], ORCHARD, "could not be written"],
  [["score", "-", "--min-score", ""], ORCHARD, "whole number"],
  [["grade", "ftp://example.test"], "", "must start with https"],
  [["grade", "orchard.sample.test", "--header", "no colon"], "", "Name: value"],
  [["grade", "orchard.sample.test", "--min-grade", "E"], "", "A+, A, B"],
  [["rejudge", "-"], "{}", "not an Assay receipt"],
  [["sevre"], "", "unknown command"],
])("%j is bad input, said in a sentence", async (args, input, cause) => {
  const { code, stderr } = await assay(args, input);
  expect([code, stderr]).toEqual([2, expect.stringContaining(cause)]);
  expect(stderr).not.toMatch(/^\s+at /m);
});

const [issuer, stranger] = [signerFrom(generateSigningKey()), signerFrom(generateSigningKey())];
const run = await runGrade({ mode: "live", target: "ferry.sample.test", seed: 1 });
const genuine = receiptOf(run, issuer);
await save("keys.json", { keys: [issuer.publicKey] });
await save("genuine.json", `\ufeff${JSON.stringify(JSON.parse(genuine), null, 2).replaceAll("\n", "\r\n")}`);
await save("edited.json", genuine.replace('"grade":"C"', '"grade":"A"'));
await save(
  "edited-body.json",
  genuine.replace(/(?<="bodies":\{"sha256:\w+":")./, (letter) => (letter === "A" ? "B" : "A")),
);
await save("resigned.json", receiptOf(run, stranger));
await save("unsigned.json", receiptOf(run));

describe("a signed receipt", () => {
  test.each([
    ["genuine.json", 0],
    ["edited.json", 1],
    ["edited-body.json", 1],
    ["resigned.json", 1],
    ["unsigned.json", 1],
  ])("%s exits %i from rejudge and from the standalone example", async (file, expected) => {
    const example = spawnSync(
      process.execPath,
      [join(import.meta.dirname, "../../examples/verify-receipt.mjs"), file, "keys.json"],
      { cwd: folder },
    );
    expect([(await assay(["rejudge", file, "--keys", "keys.json"])).code, example.status]).toEqual([
      expected,
      expected,
    ]);
  });

  test("cannot be told with no keys, unless it is false anyway", async () => {
    const runs = await Promise.all(
      [["genuine.json"], ["genuine.json", "--allow-unsigned"], ["unsigned.json"], ["edited.json"]].map((args) =>
        assay(["rejudge", ...args]),
      ),
    );
    expect(runs.map(({ code }) => code)).toEqual([3, 3, 3, 1]);
  });

  test("is checked against keys at an address, with the facts apart", async () => {
    const { origin } = await serveSite({ "/jwks.json": json({ keys: [issuer.publicKey] }) });
    const { stdout } = await assay(["rejudge", "-", "--keys", `${origin}/jwks.json`, "--format", "json"], genuine);
    expect(JSON.parse(stdout)).toMatchObject({
      verified: true,
      digests: { holds: true },
      signature: { holds: true },
      replay: { holds: true },
    });
  });
});
