import type { Digest } from "@/lib/receipt/format";
import { type Draft, draftReceipt, receiptText, type Stamp } from "../attest";
import { Evidence } from "../evidence";
import type { Kind } from "../kind";
import type { Signer } from "../signing";

// What Assay says of its own doings is signed as a receipt with no evidence, so every verifier can check it.

export const HISTORY_FORMAT = "assay-history/1";

export interface NoRun {
  target: string;
  reason: string;
}

/** Retention has removed the first `runs` of a chain. The receipt's `previous` is the last of them. */
export interface Checkpoint {
  monitorId: string;
  runs: number;
  through: string;
}

/** What an export must hold: `runs` receipts, the first of which follows `after`, and the last of which is `last`. */
export interface HistoryStatement {
  monitorId: string;
  name: string;
  runs: number;
  after: Digest | null;
  last: Digest | null;
  /** The digest of the checkpoint that comes with it. */
  checkpoint: Digest | null;
  /** Runs between that checkpoint and `after`, which are older than the plan shows. */
  hidden: number;
}

const restating = <Input>(name: string): Kind<Input, Input> => ({ name, version: "1", judge: (input) => input });

/** A slot in which Assay could not make the run. It says nothing of the target. */
export const noRunKind: Kind<NoRun, Pick<NoRun, "reason">> = {
  name: "no-run",
  version: "1",
  judge: ({ reason }) => ({ reason }),
};
export const checkpointKind = restating<Checkpoint>("checkpoint");
export const historyKind = restating<HistoryStatement>("history");

export function draftStatement<Input>(kind: Kind<Input>, input: Input, stamp: Stamp): Draft {
  const evidence = new Evidence();
  return draftReceipt(
    { kind: kind.name, judge: kind.version, input, result: kind.judge(input, evidence), evidence },
    stamp,
  );
}

export function signedStatement<Input>(kind: Kind<Input>, input: Input, stamp: Stamp, signer: Signer): string {
  const draft = draftStatement(kind, input, stamp);
  return receiptText(draft, signer.sign(draft.digest));
}
