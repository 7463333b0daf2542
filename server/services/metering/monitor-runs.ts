import type { Database } from "@/db/client";
import type { RunStatus } from "@/lib/monitors/reading";
import { FREE_RUNS_PER_HOUR, PRICES, type WorkKind } from "@/lib/prices";
import { commit, type Use } from "../../billing/ledger/commit";
import { countFreeRuns, isSparedCap, outOfFreeRuns } from "../../billing/ledger/free-runs";
import { reserve } from "../../billing/ledger/reserve";
import type { Claim } from "../monitor-runs/claim";

/** Past the cap, a monitor whose runs cost nothing is slowed to this. To stop it would hide its recovery. */
const SLOWED_MS = 5 * 60 * 1000;

const payerOf = ({ workspace_id }: Claim) => `monitors ${workspace_id}`;

/** By a status or its first letter. An outcome that is down is UNVERIFIED. */
const isFree = (kind: string, status: string) => status[0] === "i" || (kind === "outcome" && status[0] === "d");

/** A kind that only a later version knows is not run by this one. */
const isPriced = (claim: Claim): claim is Claim & { kind: WorkKind } => Object.hasOwn(PRICES, claim.kind);

async function slowedAmong(db: Database, claims: Claim[], now: Date): Promise<Set<Claim>> {
  const lately = claims.filter(
    ({ kind, recent, last_at }) => isFree(kind, recent.slice(-1)) && +now - Number(last_at) < SLOWED_MS,
  );
  const capped = await outOfFreeRuns(db, lately.map(payerOf), FREE_RUNS_PER_HOUR.monitors, now);
  const over = lately.filter((claim) => capped.has(payerOf(claim)));
  const spared = new Set<string>();
  for (const id of new Set(over.map(({ workspace_id }) => workspace_id)))
    if (await isSparedCap(db, id, now)) spared.add(id);
  return new Set(over.filter(({ workspace_id }) => !spared.has(workspace_id)));
}

/**
 * Reserves the price of each claim, in the transaction that made them. One that cannot be paid for passes its slot and
 * asks again at the next, so monitors resume by themselves, each at its own time.
 */
export async function fundClaims(transaction: Database, claims: Claim[], now: Date): Promise<Claim[]> {
  if (claims.length === 0) return claims;
  const slowed = await slowedAmong(transaction, claims, now);
  const wanting = claims.filter(isPriced).filter((claim) => !slowed.has(claim));
  const wishes = wanting.map(({ workspace_id, kind }) => ({ workspaceId: workspace_id, micros: PRICES[kind].micros }));
  const answers = await reserve(transaction, wishes, now);
  for (const claim of slowed) claim.unfunded = true;
  for (const [index, claim] of wanting.entries()) {
    const answer = answers[index];
    if (typeof answer === "string") claim.reservation = answer;
    else claim.unfunded = true;
  }
  return claims;
}

/** A claim that has ended, with its run if one is being stored. */
export interface Ended {
  claim: Claim;
  run?: { status: RunStatus; isPartlyJudged?: boolean; receiptId: string };
}

/** Last in the transaction that records a batch. A run on request is settled by whoever asked for it. */
export async function settleClaims(transaction: Database, ended: Ended[], now: Date): Promise<void> {
  const uses: Use[] = [];
  const free: string[] = [];
  for (const { claim, run } of ended) {
    const { id: monitorId, workspace_id: workspaceId, reservation, settle } = claim;
    const isCharged = run !== undefined && (run.isPartlyJudged || !isFree(claim.kind, run.status));
    if (settle) {
      if (run) await settle(transaction, { receiptId: run.receiptId, isCharged, monitorId });
      continue;
    }
    if (isPriced(claim) && (isCharged || reservation))
      uses.push({ workspaceId, kind: claim.kind, reservation, isCharged, monitorId });
    if (run && !isCharged) free.push(payerOf(claim));
  }
  await commit(transaction, uses, now);
  await countFreeRuns(transaction, free, now);
}
