import { readFileSync } from "node:fs";
import type { GradeResult } from "@/lib/grade/result";
import { LETTERS, letterFor } from "@/lib/grade/rubric";
import { objectOf } from "@/lib/json";
import { documentChecks } from "@/server/core/grade/checks/document-checks";
import { runGrade } from "@/server/core/grade/run";
import type { CorpusDocument } from "./documents";

const METHOD = /^(?:get|put|post|delete|options|head|patch|trace)$/;

/** Counted apart from Assay's reader, so that an operation which the reader drops shows. */
function countOperations(bytes: Buffer): number {
  const document = JSON.parse(bytes.toString());
  const follow = (reference: string) =>
    reference
      .split("/")
      .slice(1)
      .map((token) => decodeURIComponent(token).replaceAll("~1", "/").replaceAll("~0", "~"))
      .reduce((value, token) => objectOf(value)[token], document);
  return Object.entries(objectOf(document.paths))
    .filter(([path]) => !path.startsWith("x-"))
    .map(([, item]) => objectOf(item))
    .flatMap((item) => Object.keys({ ...(typeof item.$ref === "string" ? follow(item.$ref) : {}), ...item }))
    .filter((key) => METHOD.test(key)).length;
}

export interface Scored {
  document: CorpusDocument;
  score: number | null;
  operations: number;
  checks: Pick<GradeResult["checks"][number], "id" | "passed" | "failed">[];
}

export async function scoreAll(documents: CorpusDocument[]): Promise<{ scored: Scored[]; faults: string[] }> {
  const scored: Scored[] = [];
  const faults: string[] = [];
  for (const document of documents) {
    try {
      const bytes = readFileSync(document.path);
      const { result } = await runGrade({ mode: "document", document: { name: document.name, bytes }, offline: true });
      const [read, written] = [result.operations.length, countOperations(bytes)];
      if (read !== written) faults.push(`${document.name}: ${read} of ${written} operations were read.`);
      for (const { id, summary } of result.checks) {
        if (summary.includes("could not finish")) faults.push(`${document.name}: ${id} crashed.`);
      }
      const checks = result.checks.map(({ id, passed, failed }) => ({ id, passed, failed }));
      scored.push({ document, score: result.score, operations: read, checks });
    } catch (error) {
      faults.push(`${document.name}: ${error}`);
    }
  }
  return { scored, faults };
}

const percent = (part: number, whole: number) => (whole === 0 ? "-" : `${Math.round((100 * part) / whole)}%`);
const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);
export const scoresOf = (scored: Scored[]): number[] => scored.flatMap(({ score }) => score ?? []);

function gradesRow(label: string, scored: Scored[]): string {
  const scores = scoresOf(scored).sort((a, b) => a - b);
  const shares = LETTERS.map((letter) =>
    percent(scores.filter((score) => letterFor(score) === letter).length, scores.length),
  );
  return `| ${label} | ${scores.length} | ${scores[scores.length >> 1]} | ${shares.join(" | ")} |`;
}

function checkRow(id: string, scored: Scored[]): string {
  const judged = scored.flatMap(({ checks }) => checks.filter((c) => c.id === id && c.passed + c.failed > 0));
  const failing = judged.filter(({ failed }) => failed > 0).length;
  const failed = sum(judged.map((check) => check.failed));
  const rate = percent(failed, failed + sum(judged.map(({ passed }) => passed)));
  return `| \`${id}\` | ${judged.length} | ${percent(failing, judged.length)} | ${rate} |`;
}

export function printSpread(scored: Scored[]): void {
  const oneEach = [...new Map(scored.map((entry) => [entry.document.provider, entry])).values()];
  const lines = [
    `${scored.length} documents, ${sum(scored.map(({ operations }) => operations))} operations.\n`,
    `| Documents | Graded | Median | ${LETTERS.join(" | ")} |`,
    `|---|---|---|${"---|".repeat(LETTERS.length)}`,
    gradesRow("all", scored),
    gradesRow("one for each provider", oneEach),
    "\n| Check | Documents judged | With a finding | Judgements failed |\n|---|---|---|---|",
    ...documentChecks.map(({ id }) => checkRow(id, scored)),
  ];
  console.log(lines.join("\n"));
}
