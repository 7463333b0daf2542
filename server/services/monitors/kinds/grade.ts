import { z } from "zod";
import { isProblem } from "@/lib/errors";
import { bodiesNamedBy, type Exchange } from "@/lib/receipt/format";
import { contractChanges } from "../../../core/changes/contracts";
import type { GradeMemory } from "../../../core/changes/grade-reading";
import { REQUEST_BUDGET } from "../../../core/grade/site/inquiry";
import type { Runtime } from "../../../runtime/runtime";
import { isSameContract, type StoredContract, storedContract } from "../../grade/stored-contract";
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

/** An earlier contract may have left the plan's history, and its bodies with it. */
async function diffOf(runtime: Runtime, earlier: Exchange[], to: StoredContract) {
  const from = await storedContract(runtime.db, earlier);
  if (from.bodies.length < new Set(bodiesNamedBy(earlier)).size) return undefined;
  return runtime.jobs.run("diff", { from, to }).catch((error) => {
    if (!isProblem(error)) throw error;
    return undefined;
  });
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
    if (after && before?.contract.length && !isSameContract(before.contract, after.contract)) {
      const to = { exchanges: after.contract, bodies: receipt.bodies };
      const diffFrom = (earlier: Exchange[]) => diffOf(runtime, earlier, to);
      const { changes, left } = await contractChanges(before.contract, before.left ?? [], diffFrom);
      reading.changes.push(...changes);
      after.left = left;
    }
    return { receipt, reading, memory: after ? JSON.stringify(after) : null };
  },
});
