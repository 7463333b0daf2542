import { z } from "zod";
import { receiptPath } from "@/lib/grade/views";
import { outcomeResultSchema } from "@/lib/outcome/result";
import { planOutcome } from "../../core/outcome/plan";
import { EXAMPLE_PROVIDERS, outcomeRequestSchema } from "../../core/outcome/request";
import { runOutcome } from "../../core/outcome/run";
import { paidWork } from "../metering/paid-work";
import { packRun } from "../receipts/pack-run";
import { storePayersReceipt } from "../receipts/unlisted";
import { defineUseCase } from "../use-case";
import { admit } from "./admit";
import { withPrivateProviders } from "./private-providers";

export const resolveVerifiedOutcome = defineUseCase({
  name: "resolveVerifiedOutcome",
  description:
    "Asks two to five independent providers for one value at once, and gives it only if enough of them agree. " +
    "UNVERIFIED is an answer, not an error: there is then no result to act on. Nothing is paid to providers.",
  effect: "writes",
  access: "payer",
  price: "outcome",
  route: "POST /outcomes",
  reachesOut: true,
  example: {
    goal: "Get a delivery quote",
    providers: EXAMPLE_PROVIDERS,
    constraints: { numeric_tolerance_percent: 1 },
  },
  input: outcomeRequestSchema,
  output: outcomeResultSchema.extend({ receiptId: z.string(), receiptUrl: z.string() }),
  async handler(request, context) {
    const { runtime } = context;
    const workspaceId = context.actor?.workspaceId;
    const plan = planOutcome({
      ...request,
      providers: await withPrivateProviders(runtime, workspaceId, request.providers),
    });
    return paidWork(context, "outcome", async (settle) => {
      await admit(runtime, plan.calls);
      const run = await runOutcome(plan, runtime.transport);
      const { result } = run;
      const [packed, signer] = [packRun(runtime, run), await runtime.signer()];
      const names = result.providers.map(({ name }) => name).join(", ");
      const label = request.goal ? `${request.goal} (${names})` : result.goal;
      const verdict = result.verdict === "VERIFIED" ? "pass" : "fail";
      const receiptId = await runtime.db.transaction().execute(async (transaction) => {
        const receiptId = await storePayersReceipt(transaction, packed, { signer, workspaceId, label, verdict });
        await settle(transaction, { receiptId, isCharged: verdict === "pass" });
        return receiptId;
      });
      return { ...result, receiptId, receiptUrl: runtime.settings.url + receiptPath(receiptId) };
    });
  },
});
