import type { Reading } from "@/lib/monitors/reading";
import type { Exchange } from "@/lib/receipt/format";
import { iterationsOf } from "@/lib/suite/result";
import type { SuiteRun } from "../suite/run";
import { connectionFacts, type ReplyMemory, replyChanges } from "./replies";

/** A suite's run as history and alerts see it. */
export function suiteReading(
  { result, evidence }: SuiteRun,
  before: ReplyMemory = {},
): { reading: Reading; memory: ReplyMemory } {
  const requirements = iterationsOf(result).flatMap((iteration) => iteration.requirements);
  const alone = requirements.length === 1;
  const calls = requirements.flatMap(({ id, exchange = "" }): [string, Exchange][] => {
    const found = evidence.get(exchange);
    return found ? [[alone ? "" : id, found]] : [];
  });
  const { memory, changes } = replyChanges(before, calls, evidence);

  const failures = requirements.filter(({ verdict }) => verdict === "fail");
  const blaming = failures.find(({ cause }) => cause === undefined || cause === "unreachable");
  const told = blaming ?? failures[0];
  const facts = connectionFacts(calls.map(([, exchange]) => exchange));
  const passed = alone
    ? (requirements[0]?.detail ?? "")
    : `${result.counts.pass} of ${requirements.length} requirements passed.`;
  const reading: Reading = {
    ...facts,
    status: result.passed ? "up" : blaming ? "down" : "inconclusive",
    summary: told ? (alone ? told.detail : `${told.id}: ${told.detail}`) : passed,
    changes,
    unreachable: (blaming?.cause === "unreachable" && facts.ms === null) || undefined,
  };
  // Alerts pass over an inconclusive run, so what it saw is left for the next to find.
  if (reading.status === "inconclusive") return { reading: { ...reading, changes: [] }, memory: before };
  return { reading, memory };
}
