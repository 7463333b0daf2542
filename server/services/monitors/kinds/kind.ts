import type { z } from "zod";
import type { Reading } from "@/lib/monitors/reading";
import type { WorkKind } from "@/lib/prices";
import type { Draft, Stamp } from "../../../core/attest";
import type { Runtime } from "../../../runtime/runtime";
import type { PackedReceipt } from "../../receipts/pack";
import type { Fault } from "../faults";
import type { Permissions } from "../permission";

/** All that one run is given. */
export interface RunOrder<Input> {
  input: Input;
  workspaceId: string;
  /** Fixed for a monitor, so that its runs can be compared. */
  seed: number;
  /** Its credential, ready to send. */
  headers?: Record<string, string>;
  /** Why it may not write to its target; it may unless given. */
  noWrites?: string;
  /** What its last run left for the next; null at first, and after its input changed. */
  memory: string | null;
  stamp: Stamp;
}

export interface CompletedRun {
  /** Not signed yet. A light run is drafted in this process, and a heavy one arrives packed from a job's. */
  receipt: { kind: string; draft: Draft } | PackedReceipt;
  reading: Reading;
  memory: string | null;
  /** It is inconclusive as a whole, but its receipt holds verdicts all the same. */
  isPartlyJudged?: boolean;
}

/** What the scheduler, quotas and the monitor's file need to know of a kind of verification, and no more. */
export interface MonitorKind<Fields extends z.ZodObject = z.ZodObject> {
  /** Also its line in the price table. */
  name: WorkKind;
  /** The field by which a monitor's definition shows that it is of this kind. */
  key: string;
  fields: Fields;
  minSeconds: number;
  /** It runs in a job process and takes seconds, so few run at once. */
  heavy: boolean;
  /** The address that it is shown by, and whose origin its credential is for. */
  targetOf(input: z.output<Fields>): string;
  /** The whole addresses that it calls from inside its `key` field, where no field of its own shows them. */
  innerAddressesOf?(input: z.output<Fields>): string[];
  /** The most requests that one run sends there. */
  requestsOf(input: z.output<Fields>): number;
  /** It may change something at its target, so a run is never repeated. */
  writes(input: z.output<Fields>): boolean;
  /** What it needs to know of the workspace's things. This is stored with the input, as its member `derived`. */
  derive?(input: z.output<Fields>, permissions: Permissions): object;
  /** Why the workspace cannot have this monitor, for a reason that only this kind has. */
  faultOf?(input: z.output<Fields>, permissions: Permissions, credential: string | null): Fault | undefined;
  /** What a target does is in the reading. It rejects only when Assay could not do the run. */
  run(order: RunOrder<z.output<Fields>>, runtime: Runtime): Promise<CompletedRun>;
}

export const defineMonitorKind = <Fields extends z.ZodObject>(kind: MonitorKind<Fields>) => kind;
