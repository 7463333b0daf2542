import { z } from "zod";
import { isProblem } from "@/lib/errors";
import type { RunChange } from "@/lib/monitors/reading";
import type { Exchange } from "@/lib/receipt/format";
import { contractChanges, type GradeMemory } from "../../../core/changes/grade-reading";
import { REQUEST_BUDGET } from "../../../core/grade/site/inquiry";
import type { Runtime } from "../../../runtime/runtime";
import { isSameContract, storedContract } from "../../grade/stored-contract";
import type { PackedReceipt } from "../../receipts/pack";
import { address } from "./address";
import { defineMonitorKind } from "./kind";

const fields = z.object({
  grade: address.describe("The API to grade. Makes this a grade monitor."),
  spec: z
    .url({ protocol: /^https?$/ })
    .pipe(address)
    .optional()
    .describe("The address of its contract, when the host does not publish one."),
  baseUrl: address.optional().describe("Where its operations are, in place of the contract's servers."),
});

async function changesBetween(
  runtime: Runtime,
  from: Exchange[],
  to: Exchange[],
  fresh: PackedReceipt["bodies"],
): Promise<RunChange[]> {
  if (from.length === 0 || isSameContract(from, to)) return [];
  const order = { from: await storedContract(runtime.db, from), to: { exchanges: to, bodies: fresh } };
  try {
    return contractChanges(await runtime.jobs.run("diff", order));
  } catch (error) {
    if (!isProblem(error)) throw error;
    return [{ type: "contract", text: "The contract changed, but could not be compared with the one before." }];
  }
}

export const gradeMonitorKind = defineMonitorKind({
  name: "grade",
  key: "grade",
  fields,
  minSeconds: 5 * 60,
  heavy: true,
  targetOf: ({ grade }) => grade,
  requestsOf: () => REQUEST_BUDGET,
  writes: () => false,
  async run({ input: { grade, spec, baseUrl }, seed, headers, memory, stamp }, runtime) {
    const before: GradeMemory | undefined = memory === null ? undefined : JSON.parse(memory);
    const request = {
      mode: "live",
      target: grade,
      spec: spec === undefined ? undefined : { url: spec },
      baseUrl,
      headers,
      seed,
      retry: before?.retry,
    } as const;
    const {
      receipt,
      reading,
      memory: after,
    } = await runtime.jobs.run("monitorGrade", { request, allow: runtime.settings.allowHosts, stamp, before });
    if (before && after)
      reading.changes.push(...(await changesBetween(runtime, before.contract, after.contract, receipt.bodies)));
    return { receipt, reading, memory: after ? JSON.stringify(after) : null };
  },
});
