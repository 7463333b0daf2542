import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { parseInterval } from "@/lib/monitors/interval";
import type { PlanId } from "@/lib/plans";
import { freshSeed } from "../grade/grade-work";
import { hostNameOf, type Input } from "./addresses";
import type { Definition } from "./definition";
import type { Call } from "./permission";
import { defaultSeconds } from "./quota";
import { definitionOf, type MonitorRow } from "./rows";

export interface Wish {
  definition: Definition;
  /** The monitor that it replaces. */
  before?: MonitorRow;
  /** It must run, though the plan paused it. */
  resume?: boolean;
}

/** A wish as the row that would grant it. */
export interface Revision {
  before?: MonitorRow;
  after: MonitorRow;
  call: Call;
  /** The fields of the definition that differ. */
  fields: string[];
}

function differences(before: Input, after: Input): string[] {
  const fields = new Set([...Object.keys(before), ...Object.keys(after)]);
  return [...fields].filter((field) => !isDeepStrictEqual(before[field], after[field]));
}

export function revise(
  { definition, before, resume }: Wish,
  call: Call,
  { workspaceId, plan, hostLimit, now }: { workspaceId: string; plan: PlanId; hostLimit: number; now: Date },
): Revision {
  const { name, every = "", tags = [], paused, maintenance = [], alerts = {} } = definition;
  const { kind, credential } = call;
  const input = JSON.stringify(call.input);
  const keepsInput = before !== undefined && isDeepStrictEqual(JSON.parse(before.input), JSON.parse(input));
  // Another credential is shown other data, so what earlier runs saw is nothing to compare with.
  const isSameCall = keepsInput && before.credential === credential;
  const after: MonitorRow = {
    id: before?.id ?? randomUUID(),
    workspace_id: workspaceId,
    name,
    kind: kind.name,
    input: keepsInput ? before.input : input,
    every_seconds: parseInterval(every) ?? defaultSeconds(plan, kind),
    seed: before?.seed ?? freshSeed(),
    tags,
    paused: paused ? "owner" : before?.paused === "plan" && !resume ? "plan" : null,
    maintenance: JSON.stringify(maintenance),
    alerts: JSON.stringify(alerts),
    credential,
    host: hostNameOf(kind.targetOf(call.input)),
    host_limit: hostLimit,
    revision: (before?.revision ?? 0) + (isSameCall ? 0 : 1),
    created_at: before?.created_at ?? now,
  };
  const compared = (row: MonitorRow) => ({ ...definitionOf(row), paused: row.paused });
  return { before, after, call, fields: before ? differences(compared(before), compared(after)) : [] };
}

export const isChange = ({ before, fields }: Revision): boolean => !before || fields.length > 0;
