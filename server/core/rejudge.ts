import type { Digest, KeySet, Receipt } from "@/lib/receipt/format";
import { type Fact, type Verification, verifyReceipt } from "@/lib/receipt/verify";
import { canonicalJson } from "./canonical";
import { effectKind } from "./effect/kind";
import { Evidence } from "./evidence";
import { gradeKind } from "./grade/kind";
import { checkpointKind, historyKind, noRunKind } from "./history-chain/statements";
import type { Kind } from "./kind";
import { outcomeKind } from "./outcome/judge";
import { suiteKind } from "./suite/kind";

const KINDS: Kind[] = [gradeKind, suiteKind, outcomeKind, effectKind, noRunKind, checkpointKind, historyKind];

export interface Rejudgement extends Verification {
  replay: Fact;
}

export function evidenceOf({ evidence, bodies }: Receipt): Evidence {
  const decoded = Object.entries(bodies).map(([name, text]) => [name as Digest, Buffer.from(text, "base64")] as const);
  return new Evidence(evidence, new Map(decoded));
}

function replay(receipt: Receipt): Fact {
  const { body } = receipt;
  const kind = KINDS.find(({ name }) => name === body.kind);
  if (!kind) return { holds: null, detail: "This version of Assay does not know the receipt's kind of verification." };
  if (kind.version !== body.judge) {
    return { holds: null, detail: `It was judged by version ${body.judge}, and this is version ${kind.version}.` };
  }
  try {
    return canonicalJson(kind.judge(body.input as never, evidenceOf(receipt))) === canonicalJson(body.result)
      ? { holds: true, detail: "Judging the evidence again gives the same result." }
      : { holds: false, detail: "Judging the evidence again gives another result." };
  } catch {
    return { holds: false, detail: "The evidence cannot be judged, so it did not give this result." };
  }
}

/** The three facts of a receipt, each on its own. Needs no network. */
export async function rejudge(value: unknown, keys?: KeySet): Promise<Rejudgement> {
  const verification = await verifyReceipt(value, keys);
  return { ...verification, replay: replay(verification.receipt) };
}
