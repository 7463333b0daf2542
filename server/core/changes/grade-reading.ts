import type { GradeResult } from "@/lib/grade/result";
import type { Reading, RunChange } from "@/lib/monitors/reading";
import type { Exchange } from "@/lib/receipt/format";
import { contractExchanges } from "../grade/compare";
import type { GradeRun } from "../grade/request";
import { failedOperations } from "../grade/retry";
import { Reply } from "../grade/site/reply";
import type { LeftContract } from "./contracts";
import { connectionFacts, type ReplyMemory, replyChanges } from "./replies";

/** What a grade monitor carries from one graded run to the next. */
export interface GradeMemory {
  rubric: string;
  /** By check id: its last pass or fail. A run that could not tell leaves it as it was. */
  passing: Record<string, boolean>;
  retry: string[];
  replies: ReplyMemory;
  /** The exchanges that hold the last contract seen. */
  contract: Exchange[];
  left?: LeftContract[];
}

const CALL = /^call (GET .*?)(?<! again)$/;

const broken = (some: Reply[]) => some.length > 0 && some.every(({ status }) => status === 0 || status >= 500);

function checkChanges({ checks, rubric }: GradeResult, before: GradeMemory | undefined): RunChange[] {
  if (!before) return [];
  if (before.rubric !== rubric)
    return [{ type: "rubric", text: `The rubric changed from version ${before.rubric} to ${rubric}.` }];
  return checks.flatMap(({ id, title, verdict, summary, weight }): RunChange[] => {
    // Latency is never scored because it flickers, and would flicker here too.
    if (weight === 0) return [];
    if (verdict === "fail" && before.passing[id] !== false)
      return [{ type: "check-lost", text: `${title} (${id}) now fails: ${summary}` }];
    return verdict === "pass" && before.passing[id] === false
      ? [{ type: "check-won", text: `${title} (${id}) now passes.` }]
      : [];
  });
}

/** A grade run as history and alerts see it, but for changes to the contract, which take the earlier one to find. */
export function gradeReading(
  { input, result, evidence }: GradeRun,
  before: GradeMemory | undefined,
): { reading: Reading; memory: GradeMemory | undefined } {
  const { exchanges } = evidence;
  const { grade, score, rubric } = result;
  const replies = exchanges
    .filter(({ request }) => request.method !== "READ")
    .map((exchange) => new Reply(exchange, evidence));
  const own = exchanges.filter(({ id }) => id.startsWith("root") || id.startsWith("call "));
  const facts = connectionFacts(
    own.filter(({ request, redirects }) => !redirects && request.url.startsWith(new URL(input.target).origin)),
  );

  const sent = replies.filter((reply) => reply.sent);
  const called = sent.filter(({ exchange }) => CALL.test(exchange.id));

  if (grade === null || score === null) {
    const unreachable = (sent.length > 0 && sent.every(({ status }) => status === 0)) || undefined;
    const status = broken(sent) || broken(called) ? "down" : "inconclusive";
    return {
      reading: { ...facts, status, summary: result.notGraded ?? "Not graded.", changes: [], unreachable },
      memory: before,
    };
  }

  const calls = exchanges.flatMap((exchange): [string, Exchange][] => {
    const label = CALL.exec(exchange.id)?.[1];
    return label ? [[label, exchange]] : [];
  });
  const drift = replyChanges(before?.replies ?? {}, calls, evidence);
  const judged = result.checks.filter(({ verdict }) => verdict !== "inconclusive");
  const categories = Object.fromEntries(
    result.categories.flatMap(({ id, score }) => (score === null ? [] : [[id, score]])),
  );
  const contract = contractExchanges(result, exchanges);
  // Documents can still be graded while nothing behind them works. What never worked may only dislike our probes.
  const isDown = broken(called) && Object.keys(drift.memory).length > 0;
  return {
    reading: {
      ...facts,
      status: isDown ? "down" : "up",
      summary: `${isDown ? "Every operation that was called failed. " : ""}Graded ${grade} (${score})${result.caps.length > 0 ? `, capped by ${result.caps.join(" and ")}` : ""}.`,
      grade: {
        letter: grade,
        score,
        rubric,
        categories,
        partial: sent.some((reply) => reply.obstacle),
      },
      changes: [...checkChanges(result, before), ...drift.changes],
    },
    memory: {
      rubric,
      passing: { ...before?.passing, ...Object.fromEntries(judged.map(({ id, verdict }) => [id, verdict !== "fail"])) },
      retry: failedOperations(result),
      replies: drift.memory,
      contract: contract.length > 0 ? contract : (before?.contract ?? []),
      left: before?.left,
    },
  };
}
