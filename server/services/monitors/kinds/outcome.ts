import { z } from "zod";
import { draftReceipt } from "../../../core/attest";
import { planOutcome, urlOf } from "../../../core/outcome/plan";
import { outcomeReading } from "../../../core/outcome/reading";
import { type OutcomeRequest, outcomeRequestSchema } from "../../../core/outcome/request";
import { runOutcome } from "../../../core/outcome/run";
import { admit } from "../../outcomes/admit";
import { withPrivateProviders } from "../../outcomes/private-providers";
import { noSuchName } from "../../outcomes/provider-rows";
import { address } from "./address";
import { defineMonitorKind } from "./kind";

const publicUrls = ({ providers }: OutcomeRequest) =>
  providers.flatMap(({ url, query }) => (url === undefined ? [] : urlOf(url, query)));

const fields = z.object({
  outcome: outcomeRequestSchema
    .superRefine((request, context) => {
      if (context.issues.length > 0) return;
      const urls = publicUrls(request);
      if (urls.length === 0) context.addIssue("needs a provider with a url, by which the monitor is shown");
      for (const { message } of urls.flatMap((url) => address.safeParse(url).error?.issues ?? []))
        context.addIssue(message);
    })
    .describe("The request of a verified outcome. Makes this an outcome monitor, which is up while it is VERIFIED."),
});

export const outcomeMonitorKind = defineMonitorKind({
  name: "outcome",
  key: "outcome",
  fields,
  minSeconds: 30,
  heavy: false,
  targetOf: ({ outcome }) => new URL(publicUrls(outcome)[0] as string).origin,
  innerAddressesOf: ({ outcome }) => publicUrls(outcome),
  requestsOf: () => 1,
  writes: () => false,
  faultOf({ outcome }, { providerNames }) {
    const unknown = outcome.providers.find(({ name, url }) => url === undefined && !providerNames.has(name));
    return unknown && { code: "bad-input", field: "outcome", message: noSuchName(unknown.name) };
  },
  async run({ input: { outcome }, workspaceId, stamp }, runtime) {
    const plan = planOutcome({
      ...outcome,
      providers: await withPrivateProviders(runtime, workspaceId, outcome.providers),
    });
    // The others were counted against their hosts when the monitor was saved.
    await admit(
      runtime,
      plan.calls.filter(({ credential }) => credential),
    );
    const run = await runOutcome(plan, runtime.transport);
    return { receipt: { kind: run.kind, draft: draftReceipt(run, stamp) }, reading: outcomeReading(run), memory: null };
  },
});
