import type { Reading } from "@/lib/monitors/reading";
import { standingTitle } from "@/lib/outcome/wording";
import type { OutcomeRun } from "./run";

/** VERIFIED is up, and UNVERIFIED is down. */
export function outcomeReading({ result: outcome, evidence }: OutcomeRun): Reading {
  const { result, provider, summary, agreement, providers, policy } = outcome;
  const { exchanges } = evidence;
  const latencies = exchanges.flatMap(({ response, ms }) => (response ? ms : [])).sort((a, b) => a - b);
  const rejections = providers.filter(({ reason }) => reason).map((each) => `${each.name}: ${standingTitle(each)}`);
  const isSilent =
    exchanges.length > 0 && exchanges.every(({ failure }) => /^(unreachable|timeout)$/.test(failure?.code ?? ""));
  // Of the one that ends first, which is known only when all have answered.
  const [certificateExpiresAt] = exchanges.flatMap(({ response }) => response?.certificateExpiresAt ?? []).sort();
  return {
    status: provider === undefined ? "down" : "up",
    summary: rejections.length > 0 ? `${summary.slice(0, -1)} (${rejections.join("; ")}).` : summary,
    ms: latencies[Math.floor(latencies.length / 2)] ?? null,
    outcome: {
      value: typeof result === "number" ? result : null,
      preview: providers.find(({ name }) => name === provider)?.preview ?? null,
      agreeing: agreement.count,
      required: policy.minimum_agreement,
      providers: providers.length,
    },
    changes: [],
    ...(certificateExpiresAt && latencies.length === exchanges.length && { certificateExpiresAt }),
    ...(isSilent && { unreachable: true }),
  };
}
