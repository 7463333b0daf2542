import type { CheckResult, Finding, GradeResult } from "@/lib/grade/result";
import { CATEGORIES } from "@/lib/grade/rubric";
import { markdownCode, markdownText } from "./escape";
import { contrastOf, factsOf, failuresOf, headlineOf, placeOf, warningsOf, worthOf } from "./grade-parts";

/** Addresses of our own, for a report that a server keeps. */
export interface ReportLinks {
  page?: string;
  receipt?: string;
}

const FINDINGS_SHOWN = 10;

function findingLine(finding: Finding): string {
  const { operation, message, curl } = finding;
  const [place, contrast] = [placeOf(finding), contrastOf(finding)];
  const parts = [
    operation && `${markdownCode(operation)}:`,
    markdownText(message),
    contrast && `(${markdownText(contrast)})`,
    place && `At ${markdownCode(place)}.`,
    curl && `Repeat with ${markdownCode(curl)}.`,
  ];
  return `- ${parts.filter(Boolean).join(" ")}`;
}

export function failureSection(check: CheckResult, shown: number): string {
  const { id, title, summary, expected, fix, findings } = check;
  const more = findings.length - shown;
  const grouped = summary === findings[0]?.message ? "" : `${markdownText(summary)} `;
  return [
    `### ${title} (\`${id}\`, ${worthOf(check)})`,
    `${grouped}Expected: ${expected}`,
    `Fix: ${fix}`,
    [
      ...findings.slice(0, shown).map(findingLine),
      ...(more > 0 ? [`- And ${more} more, all in the JSON report.`] : []),
    ].join("\n"),
  ].join("\n\n");
}

const section = (title: string, parts: string[], separator = "\n") =>
  parts.length > 0 ? [`## ${title}`, parts.join(separator)] : [];

export function gradeMarkdown(result: GradeResult, { page, receipt }: ReportLinks = {}): string {
  const { target, grade, categories, checks, fixes, lookedAt = [] } = result;
  const failures = failuresOf(result).map((check) => failureSection(check, FINDINGS_SHOWN));
  const having = (verdict: CheckResult["verdict"]) => checks.filter((check) => check.verdict === verdict);
  const unheard = having("inconclusive").length === checks.length;
  const scores = categories.flatMap(({ id, score }) =>
    score === null ? [] : `| ${CATEGORIES[id].title} | ${score} |`,
  );
  const passed = having("pass").map(({ id }) => `\`${id}\``);
  const blocks = [
    `# ${markdownCode(target)}: ${headlineOf(result)}`,
    factsOf(result).join(" · "),
    ...warningsOf(result).map((warning) => `> ${markdownText(warning)}`),
    ...section(
      "Where a contract was looked for",
      lookedAt.map(({ url, outcome }) => `- ${markdownCode(url)}: ${markdownText(outcome)}`),
    ),
    ...section("Fix first", failures.slice(0, fixes.length), "\n\n"),
    ...section("Categories", grade ? ["| Category | Score |", "|---|---:|", ...scores] : []),
    ...section(fixes.length > 0 ? "Other failures" : "Failures", failures.slice(fixes.length), "\n\n"),
    ...section(
      "Could not tell",
      unheard ? [] : having("inconclusive").map(({ id, summary }) => `- \`${id}\`: ${markdownText(summary)}`),
    ),
    ...section("Passed", passed, ", "),
    [page && `Report: <${page}>`, receipt && `Signed receipt: <${receipt}>`].filter(Boolean).join("\n\n"),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
