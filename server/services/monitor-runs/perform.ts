import { isProblem, Problem } from "@/lib/errors";
import { inMaintenance } from "@/lib/monitors/maintenance";
import { draftStatement, noRunKind } from "../../core/history-chain/statements";
import type { Runtime } from "../../runtime/runtime";
import { asProblem } from "../faults";
import type { CompletedRun, MonitorKind } from "../monitors/kinds/kind";
import { monitorKind } from "../monitors/kinds/kinds";
import { runPermissions } from "../monitors/run-permissions";
import type { Claim } from "./claim";
import { stampOf } from "./stamp";

/** What came of a claim. It has no `run` inside a maintenance window, or when it is unfunded. */
export interface Outcome {
  claim: Claim;
  at: Date;
  target: string;
  run?: CompletedRun;
}

const interrupted = () =>
  new Problem("unavailable", "The run was interrupted when Assay stopped, and was not repeated.");

/** A chain's times only rise, whatever its machines' clocks say. */
const inOrder = ({ last_at }: Claim, time: Date) => new Date(Math.max(time.getTime(), Number(last_at) + 1));

/** What only reads is asked again while its slot lasts. What may write is never sent twice. */
const mayRepeat = ({ slot, every_seconds }: Claim, kind: MonitorKind, input: Record<string, unknown>, now: Date) =>
  !kind.writes(input) && slot !== null && now.getTime() < slot.getTime() + every_seconds * 1000;

function notRun(runtime: Runtime, { claim, at, target }: Outcome, error: unknown): CompletedRun {
  const { message: reason } = asProblem(error, runtime.log);
  const draft = draftStatement(noRunKind, { target, reason }, stampOf(runtime, at, claim.last_digest));
  return {
    receipt: { kind: noRunKind.name, draft },
    reading: { status: "inconclusive", summary: reason, ms: null, changes: [] },
    // What a bug has met may be what the last run left.
    memory: isProblem(error) ? claim.memory : null,
  };
}

/** Never rejects: a run that Assay could not make is inconclusive, with its reason. */
export async function perform(runtime: Runtime, claim: Claim): Promise<Outcome> {
  const now = runtime.now();
  const outcome: Outcome = { claim, at: inOrder(claim, now), target: "" };
  if (claim.unfunded && !claim.lapsed) return outcome;
  try {
    const kind = monitorKind(claim.kind);
    const input = JSON.parse(claim.input);
    outcome.target = kind.targetOf(input);
    const isLost = claim.lapsed && (claim.unfunded || !mayRepeat(claim, kind, input, now));
    if (isLost) outcome.at = inOrder(claim, claim.claimed_at);
    if (inMaintenance(JSON.parse(claim.maintenance), outcome.at)) return outcome;
    if (isLost) throw interrupted();

    // Asked for each alone, so that none waits for another's token or DNS.
    const permission = (await runPermissions(runtime, [{ ...claim, input }])).get(claim.id);
    if (isProblem(permission)) throw permission;
    const stamp = stampOf(runtime, outcome.at, claim.last_digest);
    const { workspace_id: workspaceId, seed, memory } = claim;
    outcome.run = await kind.run({ input, workspaceId, seed, memory, stamp, ...permission }, runtime);
  } catch (error) {
    outcome.run = notRun(runtime, outcome, error);
  }
  return outcome;
}
