import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { z } from "zod";
import { Problem } from "@/lib/errors";
import { RUN_PAGING } from "../history/runs";
import { historyScope } from "../history/scope";
import { PAGING, pageOf, toPage } from "../paging";
import { defineUseCase } from "../use-case";
import { STEPS_PART, type StepMark } from "./step-marks";

const runSchema = z.object({ at: z.string(), receiptId: z.string() });

const stepSchema = z.object({
  id: z.string(),
  recent: z.string().describe("A letter for each run, oldest first: u passed, d failed, i not judged or not run."),
  medianMs: z.number().nullable(),
  lastFailure: runSchema.extend({ detail: z.string() }).nullable(),
});

const output = pageOf(stepSchema).extend({
  from: z.string().nullable().describe("The time of the oldest of these runs."),
  to: z.string().nullable(),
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

export const listSteps = defineUseCase({
  name: "listSteps",
  description:
    "Lists a suite monitor's steps, with how each did in the last runs, how long it took, and why it last failed. Other monitors have none.",
  effect: "reads",
  access: "workspace",
  route: "GET /monitors/{monitorId}/steps",
  input: z.object({
    monitorId: RUN_PAGING.monitorId,
    failed: z.boolean().default(false).describe("Only the steps that failed in one of these runs."),
    runs: z.int().min(1).max(100).default(30).describe("How many runs to go back over."),
    before: z.iso.datetime().optional().describe("Only the runs before this time, such as 2027-01-15T09:30:00Z."),
    ...PAGING,
  }),
  output,
  async handler({ monitorId, failed, runs: count, before, limit, cursor = "0" }, { runtime, actor }) {
    if (!/^\d{1,6}$/.test(cursor)) throw new Problem("bad-input", "That cursor is not one that this list gave.");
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
      .limit(count + 1)
      .execute();
    const { items, nextCursor: earlier } = toPage(rows, count, ({ at }) => at.toISOString());
    const runs: MarkedRun[] = [];
    // One at a time, so that other requests are served in between.
    for (const { at, receipt_id: receiptId, content } of items) {
      const marks: StepMark[] = content ? JSON.parse((await promisify(gunzip)(content)).toString()) : [];
      runs.push({ at: at.toISOString(), receiptId, marks: new Map(marks.map((mark) => [mark.id, mark])) });
    }
    const ids = [...(runs.find(({ marks }) => marks.size > 0)?.marks.keys() ?? [])];
    const steps = ids.map((id) => historyOf(id, runs)).filter(({ lastFailure }) => !failed || lastFailure);
    const page = toPage(steps.slice(Number(cursor)), limit, () => String(Number(cursor) + limit));
    return { ...page, from: runs.at(-1)?.at ?? null, to: runs[0]?.at ?? null, earlier };
  },
});
