import { once } from "node:events";
import { isProblem } from "@/lib/errors";
import type { OutcomeInput, OutcomeResult } from "@/lib/outcome/result";
import type { Exchange } from "@/lib/receipt/format";
import { Evidence } from "../evidence";
import type { Run } from "../kind";
import type { Transport } from "../transport/types";
import { exchangeIdOf, MAX_REPLY_BYTES } from "./answer";
import { outcomeKind } from "./judge";
import type { Call, OutcomePlan } from "./plan";
import { redactedEvidence } from "./redact";

export type OutcomeRun = Run<OutcomeInput, OutcomeResult> & { kind: string; judge: string };

const HEADERS = { accept: "application/json" };

/** Each provider has a run of its own, so that one which redirects to another never meets the other's credential. */
async function ask(
  { provider, url, credential }: Call,
  transport: Transport,
  evidence: Evidence,
  deadline: { signal: AbortSignal; ms: number },
): Promise<Exchange> {
  const { signal, ms: timeoutMs } = deadline;
  const id = exchangeIdOf(provider.name);
  try {
    // Past the deadline nothing is sent, and the transport records that.
    const headers = credential && (await Promise.race([credential(), once(signal, "abort").then(() => ({}))]));
    const send = transport.open({ evidence, signal, credentials: headers && { origins: [url], headers } });
    return await send({ id, url, headers: HEADERS, maxBytes: MAX_REPLY_BYTES, timeoutMs, finalStatuses: [429, 503] });
  } catch (error) {
    if (!isProblem(error)) throw error;
    const failure = { code: "not-sent", message: error.message } as const;
    return { id, request: { method: "GET", url, headers: HEADERS }, failure, ms: 0 };
  }
}

/** Calls every provider at once. One deadline covers tokens, DNS, queues, redirects and the last byte. */
export async function runOutcome({ input, calls }: OutcomePlan, transport: Transport): Promise<OutcomeRun> {
  const recorded = new Evidence();
  const ms = input.policy.max_latency_ms;
  const end = new AbortController();
  const timer = setTimeout(() => end.abort(), ms);
  const answered = await Promise.all(
    calls.map(async (call) => ({
      ...call,
      exchange: await ask(call, transport, recorded, { signal: end.signal, ms }),
    })),
  ).finally(() => clearTimeout(timer));
  // Only now, so that the work on one reply is not counted in another's latency.
  const evidence = redactedEvidence(answered, recorded);
  const { name: kind, version: judge } = outcomeKind;
  return { kind, judge, input, evidence, result: outcomeKind.judge(input, evidence) };
}
