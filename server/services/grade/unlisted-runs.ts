import { randomBytes } from "node:crypto";
import type { z } from "zod";
import { parseTarget } from "@/lib/grade/target";
import { type RunView, receiptPath } from "@/lib/grade/views";
import { digestOf } from "../../core/evidence";
import type { GradeRequest } from "../../core/grade/request";
import type { DocumentSource } from "../../core/openapi/fetch";
import { type RateLimit, refund, spend } from "../rate-limits";
import { storeUnlistedReceipt } from "../receipts/unlisted";
import { launchRun, type RunPlan } from "../runs/launch";
import type { Context } from "../use-case";
import { freshSeed, gradeWork } from "./grade-work";
import type { documentSchema } from "./schemas";

const RUNS_PER_HOST_PER_MINUTE = 6;

/** Only the run's starter knows its id, so any process can tell them the token without its being stored. */
export const deleteTokenOf = (runId: string): string => digestOf(`delete ${runId}`).slice(-32);

/** Never a path: a caller must not be able to name a file on this machine. */
export function sourceOf(document: z.output<typeof documentSchema>): DocumentSource {
  if ("text" in document) return { name: document.name, bytes: Buffer.from(document.text) };
  if ("bytes" in document) return document;
  const { scheme } = parseTarget(document.url);
  return { url: scheme ? document.url : `https://${document.url}` };
}

export async function startUnlistedRun(
  context: Context,
  request: GradeRequest,
  limits: Pick<RunPlan<unknown>, "admit" | "onFailure"> = {},
): Promise<RunView> {
  const { runtime } = context;
  const runId = randomBytes(24).toString("base64url");
  await launchRun(context, {
    ...limits,
    runId,
    work: gradeWork(context, request),
    async save(transaction, { receipt }) {
      const receiptId = await storeUnlistedReceipt(transaction, receipt, await runtime.signer());
      await transaction
        .insertInto("delete_tokens")
        .values({ token_hash: digestOf(deleteTokenOf(runId)), receipt_id: receiptId })
        .execute();
      return { receiptId, path: receiptPath(receiptId) };
    },
  });
  return { state: "running", runId, steps: [] };
}

export const hostLimit = (host: string): RateLimit => ({
  key: `unlisted:${host}`,
  perMinute: RUNS_PER_HOST_PER_MINUTE,
  refusal: `${host} has had ${RUNS_PER_HOST_PER_MINUTE} unlisted runs in a minute`,
});

export function startUnlistedGrade(
  context: Context,
  target: string,
  spec?: DocumentSource,
  seed = freshSeed(),
): Promise<RunView> {
  const limit = hostLimit(parseTarget(target).host);
  return startUnlistedRun(
    context,
    { mode: "live", target, seed, spec },
    {
      admit: (transaction) => spend(transaction, limit),
      async onFailure(steps) {
        const probed = steps.some(({ stage, request }) => request && stage !== "contract");
        if (!probed) await refund(context.runtime.db, limit);
      },
    },
  );
}
