import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { load } from "js-yaml";
import { expect, onTestFinished, test } from "vitest";
import { ROOT } from "@/scripts/root.mjs";

const action = load(readFileSync(join(ROOT, "action.yml"), "utf8"));
const SPEC = { suite: join(ROOT, "examples/suites/orchard.spec.json"), target: "orchard.sample.test" };

/** Stands in for GitHub's runner: the action's last step, with its inputs' defaults. */
function runAction(given) {
  const cwd = mkdtempSync(join(tmpdir(), "assay-action-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const defaults = Object.fromEntries(
    Object.entries(action.inputs).map(([name, input]) => [name, input.default ?? ""]),
  );
  const env = {
    PATH: process.env.PATH,
    GITHUB_ACTION_PATH: ROOT,
    GITHUB_OUTPUT: "outputs",
    GITHUB_STEP_SUMMARY: "summary",
    ASSAY_ACTION_INPUTS: JSON.stringify({ ...defaults, ...given }),
  };
  const { status, stderr } = spawnSync("bash", ["-eo", "pipefail", "-c", action.runs.steps.at(-1).run], {
    cwd,
    env,
    encoding: "utf8",
  });
  return { status, stderr, read: (name) => existsSync(join(cwd, name)) && readFileSync(join(cwd, name), "utf8") };
}

test("a passing spec gives a summary, outputs and a JUnit report", () => {
  const { status, read } = runAction({ ...SPEC, args: "--bail\n--concurrency=2\n" });
  expect([status, read("summary")]).toEqual([0, expect.stringMatching(/^# Passed/)]);
  expect(read("outputs")).toContain("exit-code=0\njunit=assay-reports/junit.xml");
  expect(read("assay-reports/junit.xml")).toContain('tests="7" failures="0"');
});

test.each([
  [{ target: "ferry.sample.test", "min-grade": "B" }, 1, /below --min-grade B/],
  [{ ...SPEC, "expect-digest": "" }, 2, /pin is empty/],
  [{ ...SPEC, "min-grade": "A" }, 2, /does not apply/],
  [{ suite: '"; touch made; "$(touch made)' }, 2, /could not be read/],
  [{}, 2, /Give the input/],
])("%j fails the job", (inputs, code, message) => {
  const { status, stderr, read } = runAction(inputs);
  expect([status, stderr, read("made")]).toEqual([code, expect.stringMatching(message), false]);
});
