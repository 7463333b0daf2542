import { z } from "zod";
import { Problem } from "@/lib/errors";
import { requireListed } from "../hosts/public-page";
import { readRun, viewOf } from "../runs/store";
import { defineUseCase } from "../use-case";
import { hostOfRun, startPublicRun } from "./public-runs";
import { runViewSchema } from "./schemas";
import { deleteTokenOf } from "./unlisted-runs";

export const followRun = defineUseCase({
  name: "followRun",
  description: "Tells how far a run has come, and where its report is once it ends. Ask again while it is running.",
  effect: "reads",
  access: "anyone",
  input: z.object({ runId: z.string().max(4096) }),
  output: runViewSchema,
  async handler({ runId }, context) {
    const host = hostOfRun(runId);
    if (host !== undefined) await requireListed(context.runtime.db, host);
    const run = await readRun(context.runtime.db, runId);
    if (!run) throw new Problem("not-found", "There is no such run; it may have ended long ago.");
    if (host !== undefined) return run.abandoned ? startPublicRun(context, host, true) : viewOf(run);
    const view = viewOf(run);
    return view.state === "done" ? { ...view, deleteToken: deleteTokenOf(runId) } : view;
  },
});
