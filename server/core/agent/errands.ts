import { clip } from "@/lib/clip";
import { type ChangeLevel, describeChange, summaryOf } from "@/lib/diff";
import { Problem } from "@/lib/errors";
import { parseJson } from "@/lib/json";
import { type KeySet, receiptId } from "@/lib/receipt/format";
import { diffContracts } from "../openapi/diff/diff";
import type { DocumentSource } from "../openapi/fetch";
import { loadContract } from "../openapi/load";
import { rejudge } from "../rejudge";
import { discover } from "./discover";
import { search } from "./search";

async function diff(
  order: Record<"old" | "new", DocumentSource> & { level?: ChangeLevel; limit: number; offset: number },
  allow: string[],
) {
  const { level, limit, offset } = order;
  const found = diffContracts(await loadContract(order.old, { allow }), await loadContract(order.new, { allow }));
  const kept = found.changes.filter((change) => level === undefined || change.level === level);
  const items = kept.slice(offset, offset + limit).map((change) => ({
    level: change.level,
    rule: change.rule,
    operation: change.operation && clip(change.operation, 150),
    where: clip(change.where, 150),
    message: clip(describeChange(change), 200),
  }));
  return {
    breaking: found.counts.breaking > 0,
    summary: summaryOf(found),
    counts: found.counts,
    items,
    nextCursor: offset + limit < kept.length ? String(offset + limit) : null,
    unresolved: found.unresolved.length,
  };
}

async function checkReceipt({ bytes, keys }: { bytes: Uint8Array; keys: KeySet | undefined }, _allow: string[]) {
  const value = parseJson(new TextDecoder().decode(bytes));
  if (value === undefined) throw new Problem("bad-input", "The receipt is not JSON.");
  const { receipt, ...facts } = await rejudge(value, keys);
  const held = Object.values(facts).map(({ holds }) => holds);
  const { kind, issuer, issuedAt } = receipt.body;
  const told = (text: unknown) => clip(String(text), 200);
  return {
    verified: held.includes(false) ? false : held.includes(null) ? null : true,
    receiptId: receiptId(receipt.digest),
    kind: told(kind),
    issuer: issuer === null ? null : told(issuer),
    issuedAt: told(issuedAt),
    ...facts,
  };
}

/** Work on someone else's text that gives an answer and no receipt. A server runs it in a job process. */
const ERRANDS = { discover, search, diff, checkReceipt };

export type Errands = typeof ERRANDS;
export type ErrandOrder = {
  [Name in keyof Errands]: { name: Name; order: Parameters<Errands[Name]>[0]; allow: string[] };
}[keyof Errands];

export const runErrand = ({ name, order, allow }: ErrandOrder): Promise<unknown> =>
  ERRANDS[name](order as never, allow);
