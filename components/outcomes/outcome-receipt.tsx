import type { ReceiptView } from "@/lib/grade/views";
import type { OutcomeResult } from "@/lib/outcome/result";
import { RunReceipt } from "../receipt/run-receipt";
import { Section } from "../ui/page";
import { OutcomeVerdict } from "./outcome-verdict";
import { ProviderComparison } from "./provider-comparison";
import { RateCredit } from "./rate-credit";

export function OutcomeReceipt({
  outcome,
  ...shown
}: {
  outcome: OutcomeResult;
  receipt: ReceiptView;
  origin: string;
}) {
  return (
    <RunReceipt {...shown} verdict={<OutcomeVerdict outcome={outcome} />}>
      <Section id="providers" title="Providers">
        <ProviderComparison outcome={outcome} />
        <RateCredit outcome={outcome} />
      </Section>
    </RunReceipt>
  );
}
