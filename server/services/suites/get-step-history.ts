import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { z } from "zod";
import { RUN_PAGING } from "../history/runs";
import { historyScope } from "../history/scope";
import { toPage } from "../paging";
import { defineUseCase } from "../use-case";
import { STEPS_PART, type StepMark } from "./step-marks";

const runSchema = z.object({ at: z.string(), receiptId: z.string() });

const stepSchema = z.object({
  id: z.string(),
  recent: z.string().describe("A letter for each run, oldest first: u passed, d failed, i not judged or not run."),
  medianMs: z.number().nullable(),
  lastFailure: runSchema.extend({ detail: z.string() }).nullable(),
});

const output = z.object({
  from: z.string().nullable().describe("The time of the oldest of these runs."),
  to: z.string().nullable(),
  steps: z.array(stepSchema).describe("Those of the newest run. None for a monitor of another kind."),
  earlier: z.string().nullable().describe("The `before` that gives the runs before these; null when there are none."),
});

export type StepHistory = z.output<typeof output>;
type MarkedRun = z.output<typeof runSchema> & { marks: Map<string, StepMark> };

/** `runs` are newest first. */
function historyOf(id: string, runs: MarkedRun[]): z.output<typeof stepSchema> {
  const marks = runs.map((run) => run.marks.get(id));
  const times = marks.flatMap((each) => each?.ms ?? []).sort((a, b) => a - b);
  const failed = runs.find((run) => run.marks.get(id)?.mark === "d");
  return {
    id,
    recent: marks.reduce((letters, each) => (each?.mark ?? "i") + letters, ""),
    medianMs: times[Math.floor((times.length - 1) / 2)] ?? null,
    lastFailure: failed
      ? { at: failed.at, receiptId: failed.receiptId, detail: failed.marks.get(id)?.detail ?? "" }
      : null,
  };
}

export const getStepHistory = defineUseCase({
  name: "getStepHistory",
  description: "For a suite monitor, how each step did in its last runs, how long it took, and why it last failed.",
  effect: "reads",
  access: "workspace",
  route: "GET /monitors/{monitorId}/steps",
  input: z.object({
    monitorId: RUN_PAGING.monitorId,
    limit: z.int().min(1).max(100).default(30).describe("How many runs to go back over."),
    before: z.iso.datetime().optional().describe("Only the runs before this time, such as 2027-01-15T09:30:00Z."),
  }),
  output,
  async handler({ monitorId, limit, before }, { runtime, actor }) {
    const { monitor, since } = await historyScope(runtime, actor.workspaceId, monitorId, "all");
    const rows = await runtime.db
      .selectFrom("monitor_runs")
      .leftJoin("receipt_parts as part", (join) =>
        join.onRef("part.receipt_id", "=", "monitor_runs.receipt_id").on("part.name", "=", STEPS_PART),
      )
      .select(["at", "monitor_runs.receipt_id", "content"])
      .where("monitor_id", "=", monitor.id)
      .where("at", ">=", new Date(since))
      .$if(before !== undefined, (query) => query.where("at", "<", new Date(before ?? 0)))
      .orderBy("at", "desc")
      .limit(limit + 1)
      .execute();
    const { items, nextCursor } = toPage(rows, limit, ({ at }) => at.toISOString());
    const runs: MarkedRun[] = [];
    // One at a time, so that other requests are served in between.
    for (const { at, receipt_id: receiptId, content } of items) {
      const marks: StepMark[] = content ? JSON.parse((await promisify(gunzip)(content)).toString()) : [];
      runs.push({ at: at.toISOString(), receiptId, marks: new Map(marks.map((mark) => [mark.id, mark])) });
    }
    const ids = [...(runs.find(({ marks }) => marks.size > 0)?.marks.keys() ?? [])];
    const steps = ids.map((id) => historyOf(id, runs));
    return { from: runs.at(-1)?.at ?? null, to: runs[0]?.at ?? null, steps, earlier: nextCursor };
  },
});
