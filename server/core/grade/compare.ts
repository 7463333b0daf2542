import type { ContractDiff } from "@/lib/diff";
import { type CheckMove, type CheckState, type GradeComparison, MOVES, type Move } from "@/lib/grade/comparison";
import type { CheckResult, GradeResult } from "@/lib/grade/result";
import type { Exchange } from "@/lib/receipt/format";
import { exchangeIdOf } from "../openapi/files";
import { SUPPLIED } from "./supplied-document";

function moveOf(from: CheckResult | undefined, to: CheckResult | undefined): Move | undefined {
  if (!from || !to) return "unclear";
  if (from.verdict === to.verdict) {
    if (to.verdict !== "fail") return undefined;
    // Shares are scored, but one that moved only because passing operations came or went is no news.
    const change = to.passed * (from.passed + from.failed) - from.passed * (to.passed + to.failed);
    return change === 0 || from.failed === to.failed ? undefined : change > 0 ? "better" : "worse";
  }
  if (from.verdict === "inconclusive") return "unclear";
  return to.verdict === "pass" ? "won" : to.verdict === "fail" ? "lost" : "unclear";
}

const stateOf = (check: CheckResult | undefined): CheckState | null =>
  check ? { verdict: check.verdict, summary: check.summary, passed: check.passed, failed: check.failed } : null;

function checkMoves(from: GradeResult, to: GradeResult): CheckMove[] {
  const titles = new Map([...from.checks, ...to.checks].map(({ id, title }) => [id, title]));
  return [...titles]
    .flatMap(([id, title]) => {
      const [was, is] = [from, to].map(({ checks }) => checks.find((check) => check.id === id));
      const move = moveOf(was, is);
      return move ? { id, title, move, from: stateOf(was), to: stateOf(is) } : [];
    })
    .sort((a, b) => MOVES.indexOf(a.move) - MOVES.indexOf(b.move));
}

const noticesOf = (from: GradeResult, to: GradeResult): string[] =>
  [
    from.rubric !== to.rubric &&
      `The rubrics differ (${from.rubric} and ${to.rubric}), so the scores cannot be compared.`,
    from.mode !== to.mode &&
      "One report is of a live API and the other of a document alone, so different checks apply.",
    from.mode === "live" &&
      to.mode === "live" &&
      from.target !== to.target &&
      "These reports are of different addresses.",
  ].filter((notice) => typeof notice === "string");

/** `contract` is the diff of the two reports' documents, where both have one. Pure. */
export function compareGrades(from: GradeResult, to: GradeResult, contract: ContractDiff | null): GradeComparison {
  return {
    scoreChange: from.score === null || to.score === null || from.rubric !== to.rubric ? null : to.score - from.score,
    categories: to.categories
      .map(({ id, score }) => ({ id, from: from.categories.find((old) => old.id === id)?.score ?? null, to: score }))
      .filter((category) => category.from !== category.to),
    checks: checkMoves(from, to),
    contract,
    notices: noticesOf(from, to),
  };
}

/**
 * The exchanges that hold a report's OpenAPI document, its main file first; none if it has no such document.
 * Found from the result rather than by searching again, which a later judge might do differently.
 */
export function contractExchanges({ contract }: GradeResult, exchanges: Exchange[]): Exchange[] {
  if (contract?.kind !== "openapi") return [];
  const fetched = exchanges.filter(
    ({ request, response }) =>
      request.method === "GET" &&
      request.url === contract.source &&
      response &&
      response.status < 300 &&
      !response.truncated,
  );
  const root =
    exchanges.find(({ id }) => id === SUPPLIED) ??
    // The same address may also have been asked for as a browser would.
    fetched.find(({ request }) => !request.headers.accept?.startsWith("text/html")) ??
    fetched[0];
  return root ? [root, ...exchanges.filter(({ id }) => id.startsWith(exchangeIdOf("")))] : [];
}
