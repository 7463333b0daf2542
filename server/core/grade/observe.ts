import type { GradeInput, Progress } from "@/lib/grade/result";
import type { Exchange } from "@/lib/receipt/format";
import type { Evidence } from "../evidence";
import { fetchReferences } from "../openapi/fetch";
import type { Contract } from "../openapi/model";
import type { Send } from "../transport/types";
import { Inquiry, REQUEST_BUDGET } from "./site/inquiry";
import { survey } from "./site/site";

/** Sends what `read` wants, all at once, until it wants nothing more, and gives what it then makes of the replies. */
export async function inquire<Seen>(
  evidence: Evidence,
  send: Send,
  read: (inquiry: Inquiry) => Seen,
  onRound?: (soFar: Seen, round: number) => void,
): Promise<Seen> {
  const budget = { left: REQUEST_BUDGET };
  const followed = new Set<Exchange>();
  for (let round = 0; ; round++) {
    const inquiry = new Inquiry(evidence, followed);
    const seen = read(inquiry);
    if (!inquiry.waiting) return seen;
    onRound?.(seen, round);
    await Promise.all([
      ...inquiry.wanted.map((request) => send({ ...request, budget })),
      ...inquiry.unfollowed.map((root) => fetchReferences(root, { send, evidence })),
    ]);
    for (const root of inquiry.unfollowed) followed.add(root);
  }
}

interface Observation {
  input: GradeInput;
  evidence: Evidence;
  supplied: Contract | undefined;
  send: Send;
  onStage(stage: Progress["stage"]): void;
}

export async function observe({ input, evidence, supplied, send, onStage }: Observation): Promise<void> {
  await inquire(
    evidence,
    send,
    (inquiry) => survey(inquiry, input, supplied),
    (site, round) => onStage(site ? "probes" : round === 0 ? "discovery" : "contract"),
  );
}
