import { text } from "node:stream/consumers";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { outcomeResultSchema } from "@/lib/outcome/result";
import { LIVE_RATE, runFixture } from "../../core/outcome/demos";
import { planOutcome } from "../../core/outcome/plan";
import { type OutcomeRun, runOutcome } from "../../core/outcome/run";
import { rejudge } from "../../core/rejudge";
import { spend } from "../rate-limits";
import { receiptPieces } from "../receipts/download";
import { publishedKeys } from "../receipts/keys";
import { packRun } from "../receipts/pack-run";
import { storeReceipt } from "../receipts/write";
import { type Context, defineUseCase } from "../use-case";

const KEPT_MS = 24 * 60 * 60 * 1000;
const PER_VISITOR_PER_MINUTE = 10;
/** From all instances together. The cache keeps one instance far below it. */
const LIVE_PER_MINUTE = 6;
const LIVE_CACHE_MS = { VERIFIED: 5 * 60_000, UNVERIFIED: 30_000 };

const fact = z.object({ holds: z.boolean().nullable(), detail: z.string() });

const demoSchema = z.object({
  outcome: outcomeResultSchema,
  receiptId: z.string(),
  issuedAt: z.string(),
  readBack: z.object({ digests: fact, signature: fact, replay: fact }),
});

export type Demo = z.output<typeof demoSchema>;

/** What is shown is what was stored: the receipt is read back, checked and judged again. */
async function storeAndReadBack(context: Context, run: OutcomeRun): Promise<Demo> {
  const { runtime } = context;
  const [packed, signer] = [packRun(runtime, run), await runtime.signer()];
  const expiresAt = new Date(runtime.now().getTime() + KEPT_MS);
  const receiptId = await runtime.db
    .transaction()
    .execute((transaction) => storeReceipt(transaction, packed, { signer, expiresAt }));
  const stored = JSON.parse(await text(await receiptPieces(context, receiptId)));
  const { digests, signature, replay } = await rejudge(stored, await publishedKeys(runtime));
  return {
    outcome: stored.body.result,
    receiptId,
    issuedAt: packed.issuedAt,
    readBack: { digests, signature, replay },
  };
}

/** By runtime. Visitors who ask together share one run. */
const liveRuns = new LRUCache<object, Demo, Context>({
  max: 8,
  ttl: LIVE_CACHE_MS.UNVERIFIED,
  async fetchMethod(_runtime, _stale, { context, options }) {
    const { db, transport } = context.runtime;
    await spend(db, { key: "outcome-demo:live", perMinute: LIVE_PER_MINUTE, refusal: "The live demo is busy" });
    const demo = await storeAndReadBack(context, await runOutcome(planOutcome(LIVE_RATE), transport));
    options.ttl = LIVE_CACHE_MS[demo.outcome.verdict];
    return demo;
  },
});

export const runOutcomeDemo = defineUseCase({
  name: "runOutcomeDemo",
  description: "Runs one of the two keyless demos of a verified outcome.",
  effect: "writes",
  access: "anyone",
  input: z.object({
    demo: z.enum(["fixture", "live"]).describe("Made-up providers, or the USD to EUR rate from three real ones."),
  }),
  output: demoSchema,
  async handler({ demo }, context) {
    const { runtime, caller } = context;
    await spend(runtime.db, {
      key: `outcome-demo:${caller.address}`,
      perMinute: PER_VISITOR_PER_MINUTE,
      refusal: `You have run ${PER_VISITOR_PER_MINUTE} demos in a minute`,
    });
    return demo === "live" ? liveRuns.forceFetch(runtime, { context }) : storeAndReadBack(context, await runFixture());
  },
});
