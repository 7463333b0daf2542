import { clip } from "@/lib/clip";
import type { Finding } from "@/lib/grade/result";
import type { Tally } from "./tally";

const figure = (count: number) => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

const operations = (count: number) => `${figure(count)} ${count === 1 ? "operation" : "operations"}`;

function failureSummary({ check, judgements, failed }: Tally, findings: Finding[]): string {
  const perOperation = judgements.every(({ operation, outcome }) => operation || outcome.verdict !== "fail");
  if (check.failing && perOperation) return `${operations(failed)} ${check.failing[failed === 1 ? 0 : 1]}.`;
  const first = findings[0]?.message ?? "";
  return findings.length === 1 ? first : `${figure(findings.length)} findings, the first: ${first}`;
}

/** One sentence that groups a check's findings, or says why it has none. */
export function summaryOf(tally: Tally, findings: Finding[]): string {
  const { check, judgements, verdict, passed } = tally;
  if (verdict === "fail") return failureSummary(tally, findings);

  const deciding = judgements.find(({ outcome }) => outcome.verdict === verdict);
  const said = deciding && deciding.outcome.verdict !== "fail" ? deciding.outcome.message : undefined;
  if (verdict !== "pass") return clip(said ?? "There is nothing that this applies to.");
  if (!deciding?.operation) return clip(said ?? check.expected);

  const unknown = judgements.filter(({ outcome }) => outcome.verdict === "inconclusive").length;
  return `Holds for ${operations(passed)}${unknown > 0 ? `; ${figure(unknown)} more could not be judged` : ""}.`;
}
