import { draftReceipt } from "../../core/attest";
import type { Run } from "../../core/kind";
import type { Runtime } from "../../runtime/runtime";
import { stampOf } from "../monitor-runs/stamp";
import { type PackedReceipt, packReceipt } from "./pack";

/** The receipt of a run that this process has just made, and that is in no monitor's chain. */
export function packRun(runtime: Runtime, run: Run & { kind: string; judge: string }): PackedReceipt {
  const stamp = stampOf(runtime, runtime.now(), null);
  return packReceipt(run, stamp, draftReceipt(run, stamp), []);
}
