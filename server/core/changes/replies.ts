import { parseJson } from "@/lib/json";
import { MAX_RUN_CHANGES, type Reading, type RunChange } from "@/lib/monitors/reading";
import type { Exchange } from "@/lib/receipt/format";
import type { Evidence } from "../evidence";
import { driftSince, type Shapes } from "./shapes";

/** By the name of what was called: the start of its last reply's digest, and its shapes. */
export type ReplyMemory = Record<string, { digest: string; shapes: Shapes }>;

const MAX_REMEMBERED = 60;

const within = (name: string, { text, move, ...change }: RunChange): RunChange => ({
  ...change,
  text: `${name}: ${text}`,
  move: move && { ...move, subject: `${name} ${move.subject}` },
});

/** How successful JSON replies have drifted since earlier runs. `calls` are exchanges by the name to report them under. */
export function replyChanges(
  before: ReplyMemory,
  calls: [string, Exchange][],
  evidence: Evidence,
): { memory: ReplyMemory; changes: RunChange[] } {
  const memory = new Map(Object.entries(before));
  const changes: RunChange[] = [];
  for (const [name, exchange] of calls) {
    const { response } = exchange;
    if (
      !response ||
      response.truncated ||
      response.status >= 300 ||
      !response.headers["content-type"]?.includes("json")
    )
      continue;
    const digest = response.body.slice(7, 23);
    const known = memory.get(name);
    const body = known?.digest === digest ? undefined : parseJson(evidence.text(exchange));
    if (body === undefined) continue;
    const { shapes, drifts } = driftSince(known?.shapes, body);
    memory.delete(name);
    memory.set(name, { digest, shapes });
    changes.push(...drifts.map((drift) => (name ? within(name, drift) : drift)));
  }
  const unlisted = changes.splice(MAX_RUN_CHANGES).filter(({ undoes }) => !undoes).length;
  if (unlisted > 0) changes.push({ type: "shape", text: `Replies have drifted in ${unlisted} more places.` });
  return { memory: Object.fromEntries([...memory].slice(-MAX_REMEMBERED)), changes };
}

/** What any run's exchanges say of speed and of the certificate. */
export function connectionFacts(exchanges: Exchange[]): Pick<Reading, "ms" | "certificateExpiresAt"> {
  const answered = exchanges.filter(({ response, request }) => response && request.method !== "READ");
  const times = answered.map(({ ms }) => ms).sort((a, b) => a - b);
  const [certificateExpiresAt] = answered.flatMap(({ response }) => response?.certificateExpiresAt ?? []).sort();
  return { ms: times[Math.floor((times.length - 1) / 2)] ?? null, certificateExpiresAt };
}
