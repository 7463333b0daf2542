import { styleText } from "node:util";
import type { CheckResult, Finding, GradeResult } from "@/lib/grade/result";
import { CATEGORIES, reaches } from "@/lib/grade/rubric";
import { plain } from "./escape";
import { contrastOf, factsOf, failuresOf, headlineOf, placeOf, warningsOf, worthOf } from "./grade-parts";

type Style = "bold" | "dim" | "red" | "green" | "yellow";
type Paint = (style: Style, text: string) => string;

const FINDINGS_SHOWN = 3;
const BAR_WIDTH = 20;

function findingLines(finding: Finding, summary: string, paint: Paint): string[] {
  const { operation, message, curl } = finding;
  const said = [operation, message === summary ? undefined : message].filter(Boolean).join(": ");
  const details = [contrastOf(finding), placeOf(finding), curl].flatMap((detail) => detail || []);
  return [
    ...(said ? [`      ${plain(said)}`] : []),
    ...details.map((detail) => paint("dim", `        ${plain(detail)}`)),
  ];
}

function failureLines(check: CheckResult, paint: Paint): string[] {
  const { id, summary, findings, fix } = check;
  const more = findings.length - FINDINGS_SHOWN;
  return [
    `  ${paint("red", "✗")} ${paint("bold", id)} (${worthOf(check)})  ${plain(summary)}`,
    ...findings.slice(0, FINDINGS_SHOWN).flatMap((finding) => findingLines(finding, summary, paint)),
    ...(more > 0 ? [paint("dim", `      and ${more} more; --format json lists them all`)] : []),
    `      Fix: ${fix}`,
  ];
}

const categoryLines = ({ categories }: GradeResult): string[] =>
  categories.flatMap(({ id, score }) => {
    if (score === null) return [];
    const filled = Math.round((score * BAR_WIDTH) / 100);
    return `  ${CATEGORIES[id].title.padEnd(16)} ${"█".repeat(filled)}${"░".repeat(BAR_WIDTH - filled)} ${String(score).padStart(3)}`;
  });

export function gradeText(result: GradeResult, colour: boolean): string {
  const paint: Paint = (style, text) => (colour ? styleText(style, text) : text);
  const { grade, target, contract, checks, fixes, lookedAt = [] } = result;
  const tone = grade && reaches(grade, "B") ? "green" : !grade || reaches(grade, "C") ? "yellow" : "red";
  const failures = failuresOf(result);
  const having = (verdict: CheckResult["verdict"]) => checks.filter((check) => check.verdict === verdict);
  const section = (title: string, lines: string[]) => (lines.length > 0 ? ["", paint("bold", title), ...lines] : []);
  const head = [
    `${paint("bold", paint(tone, headlineOf(result)))}  ${plain([target, contract?.title && `(${contract.title})`].filter(Boolean).join(" "))}`,
    ...(grade ? [factsOf(result).join(" · ")] : []),
    ...warningsOf(result).map((warning) => paint("yellow", plain(warning))),
  ];
  if (having("inconclusive").length === checks.length) return head.join("\n");

  const counts = `${having("pass").length} passed, ${failures.length} failed, ${having("inconclusive").length} inconclusive, ${having("not-applicable").length} not applicable`;
  return [
    ...head,
    ...section(
      "Looked for a contract at (name one with --spec)",
      lookedAt.map(({ url, outcome }) => plain(`  ${url}  ${outcome}`)),
    ),
    ...section(
      "Fix first",
      failures.slice(0, fixes.length).flatMap((check) => failureLines(check, paint)),
    ),
    ...section("Categories", grade ? categoryLines(result) : []),
    ...section(
      fixes.length > 0 ? "Other failures" : "Failures",
      failures.slice(fixes.length).flatMap((check) => failureLines(check, paint)),
    ),
    ...section(
      "Could not tell",
      having("inconclusive").map(({ id, summary }) => `  ? ${id}  ${plain(summary)}`),
    ),
    "",
    paint("dim", `Checks: ${counts}.`),
  ].join("\n");
}
