import { spawnSync } from "node:child_process";
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { COMMAND } from "./root.mjs";

const BAD_USAGE = 2;
/** GitHub drops a summary of more than 1 MiB. */
const MAX_SUMMARY_CHARACTERS = 250_000;
const SUITE_INPUTS = { target: "target", environment: "env", "iteration-data": "iteration-data" };
const GRADE_INPUTS = { "min-grade": "min-grade", "min-score": "min-score", baseline: "baseline" };

const { ASSAY_ACTION_INPUTS, GITHUB_OUTPUT, GITHUB_STEP_SUMMARY } = process.env;
const { suite, args = "", "report-dir": folder, "expect-digest": pin, ...inputs } = JSON.parse(ASSAY_ACTION_INPUTS);

function refuse(message) {
  console.error(`assay: ${message}`);
  process.exit(BAD_USAGE);
}

/** The subcommand, the input that is its argument, and the flag of each other input that it takes. */
function commandOf() {
  if (suite) return ["suite", suite, SUITE_INPUTS];
  const { target, document } = inputs;
  if (target) return ["grade", target, { ...GRADE_INPUTS, target: null, document: "spec" }];
  if (document) return ["score", document, { ...GRADE_INPUTS, document: null }];
  return refuse("Give the input suite, target or document.");
}

const [command, subject, flagOf] = commandOf();
const flags = Object.entries(inputs).flatMap(([name, value]) => {
  if (!value || flagOf[name] === null) return [];
  return flagOf[name] ? `--${flagOf[name]}=${value}` : refuse(`The input ${name} does not apply to assay ${command}.`);
});
if (pin !== "unpinned") flags.push(`--expect-digest=${pin ?? ""}`);
if (!folder || /[\r\n]/.test(folder)) refuse("The input report-dir must name a folder, on one line.");

const [junit, json, summary] = ["junit.xml", "report.json", "summary.md"].map((name) => join(folder, name));
mkdirSync(folder, { recursive: true });
for (const stale of [junit, summary]) rmSync(stale, { force: true });
const reports = ["--format=md", `--out=${summary}`, `--reporter-junit-out=${junit}`, `--reporter-json-out=${json}`];
const more = args.split("\n").flatMap((line) => line.trim() || []);
const { status } = spawnSync(process.execPath, [COMMAND, command, ...flags, ...more, ...reports, "--", subject], {
  stdio: "inherit",
});
const code = status ?? 3;

const said = existsSync(summary)
  ? readFileSync(summary, "utf8")
  : "# Assay could not run\n\nThe step's log says why.\n";
process.stdout.write(said);
if (GITHUB_STEP_SUMMARY) appendFileSync(GITHUB_STEP_SUMMARY, `${said.slice(0, MAX_SUMMARY_CHARACTERS)}\n`);
if (GITHUB_OUTPUT) appendFileSync(GITHUB_OUTPUT, `exit-code=${code}\njunit=${junit}\njson=${json}\n`);
process.exitCode = code;
