import { styleText } from "node:util";
import { iterationsOf, type RequirementResult, type SuiteResult } from "@/lib/suite/result";
import { markdownCode, markdownText, plain } from "./escape";
import { junitXml, type TestCase } from "./junit";

/** Milliseconds by exchange. They are no part of a result. */
export type Timings = Map<string, number>;

/** Of a run with iteration data, whose passes are only counted. */
const FAILURES_SHOWN = 100;
const MARKS = { pass: ["green", "✓"], fail: ["red", "✗"], skipped: ["yellow", "-"] } as const;

const requestLine = ({ request }: RequirementResult) => (request ? [`${request.method} ${request.url}`] : []);

const faultLines = ({ misses, detail }: RequirementResult): string[] =>
  misses && misses.length > 1
    ? misses.map(({ what, expected, seen }) => `${what}: expected ${expected}, saw ${seen}.`)
    : [detail];

function summaryOf({ counts, iterations }: SuiteResult): string {
  const tally = `${counts.pass} passed, ${counts.fail} failed${counts.skipped > 0 ? `, ${counts.skipped} not run` : ""}`;
  if (!iterations) return `${tally}.`;
  return `${tally}; ${iterations.filter(({ passed }) => passed).length} of ${iterations.length} rows passed.`;
}

function listedOf({ requirements, iterations = [] }: SuiteResult) {
  if (requirements) return { listed: requirements, more: [] };
  const failures = iterations.flatMap((iteration, row) =>
    iteration.requirements
      .filter(({ verdict }) => verdict === "fail")
      .map((requirement) => ({ ...requirement, id: `row ${row + 1}: ${requirement.id}` })),
  );
  const left = failures.length - FAILURES_SHOWN;
  return {
    listed: failures.slice(0, FAILURES_SHOWN),
    more: left > 0 ? [`And ${left} more; the JSON and JUnit reports list them all.`] : [],
  };
}

const headingOf = ({ name, version, target, environment }: SuiteResult) =>
  `${name} ${version} on ${target}${environment === undefined ? "" : ` (${environment})`}`;

export function suiteText(result: SuiteResult, timings: Timings, colour: boolean): string {
  const paint = (style: Parameters<typeof styleText>[0], text: string) => (colour ? styleText(style, text) : text);
  const { listed, more } = listedOf(result);
  const lines = listed.flatMap((requirement) => {
    const { id, verdict, exchange = "", status } = requirement;
    const [tone, mark] = MARKS[verdict];
    const facts = verdict === "skipped" ? "not run" : status && `${status}, ${timings.get(exchange)} ms`;
    const faults = verdict === "fail" ? [...requestLine(requirement), ...faultLines(requirement)] : [];
    return [
      `  ${paint(tone, mark)} ${plain(id)}${facts ? paint("dim", `  ${facts}`) : ""}`,
      ...faults.map((line) => `      ${plain(line)}`),
    ];
  });
  return [
    paint("bold", `Suite ${plain(headingOf(result))}`),
    paint("dim", `Digest ${result.digest}${result.dataDigest ? `, data ${result.dataDigest}` : ""}`),
    ...(lines.length > 0 ? ["", ...lines, ...more] : []),
    "",
    `${result.passed ? paint("green", "PASSED") : paint("red", "FAILED")}: ${summaryOf(result)}`,
  ].join("\n");
}

export function suiteMarkdown(result: SuiteResult): string {
  const { listed, more } = listedOf(result);
  const rows = listed.map((requirement) => {
    const said = [...requestLine(requirement), ...faultLines(requirement)].map(markdownText).join("<br>");
    return `| ${MARKS[requirement.verdict][1]} ${requirement.verdict} | ${markdownText(requirement.id)} | ${said} |`;
  });
  return [
    `# ${result.passed ? "Passed" : "Failed"}: ${markdownText(headingOf(result))}`,
    `${summaryOf(result)} Digest ${markdownCode(result.digest)}${result.dataDigest ? `, data ${markdownCode(result.dataDigest)}` : ""}.`,
    ...(rows.length > 0 ? [["| Verdict | Requirement | Detail |", "|---|---|---|", ...rows].join("\n")] : []),
    ...more,
  ].join("\n\n");
}

export function suiteJunit(result: SuiteResult, timings: Timings): string {
  const { name, digest, dataDigest, target, environment } = result;
  function caseOf(requirement: RequirementResult): TestCase {
    const { id, verdict, cause, detail, exchange = "" } = requirement;
    const passed = { name: id, ms: timings.get(exchange) };
    if (verdict === "pass") return passed;
    const outcome = verdict === "skipped" ? "skipped" : cause && cause !== "unsent" ? "error" : "failure";
    return { ...passed, outcome, message: detail, lines: [...requestLine(requirement), ...faultLines(requirement)] };
  }
  return junitXml(
    name,
    iterationsOf(result).map(({ requirements }, row) => ({
      name: result.iterations ? `${name}, row ${row + 1}` : name,
      properties: row === 0 ? { digest, dataDigest, target, environment } : {},
      cases: requirements.map(caseOf),
    })),
  );
}
