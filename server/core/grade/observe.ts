import type { GradeInput, Progress } from "@/lib/grade/result";
import type { Exchange } from "@/lib/receipt/format";
import type { Evidence } from "../evidence";
import { fetchReferences } from "../openapi/fetch";
import type { Contract } from "../openapi/model";
import type { Send } from "../transport/types";
import { Inquiry, REQUEST_BUDGET } from "./site/inquiry";
import { survey } from "./site/site";

interface Observation {
  input: GradeInput;
  evidence: Evidence;
  supplied: Contract | undefined;
  send: Send;
  onStage(stage: Progress["stage"]): void;
}

/** Sends what the survey wants, all at once, until it wants nothing more. */
export async function observe({ input, evidence, supplied, send, onStage }: Observation): Promise<void> {
  const budget = { left: REQUEST_BUDGET };
  const followed = new Set<Exchange>();
  for (let round = 0; ; round++) {
    const inquiry = new Inquiry(evidence, followed);
    const site = survey(inquiry, input, supplied);
    if (!inquiry.waiting) return;
    onStage(site ? "probes" : round === 0 ? "discovery" : "contract");
    await Promise.all([
      ...inquiry.wanted.map((request) => send({ ...request, budget })),
      ...inquiry.unfollowed.map((root) => fetchReferences(root, { send, evidence })),
    ]);
    for (const root of inquiry.unfollowed) followed.add(root);
  }
}
