import { contractPath, type EffectInput, type EffectResult } from "@/lib/effect/result";
import type { ReceiptView } from "@/lib/grade/views";
import { RunReceipt } from "../receipt/run-receipt";
import { ButtonLink } from "../ui/button";
import { Card } from "../ui/card";
import { Notice } from "../ui/notice";
import { Section } from "../ui/page";
import { ContractFacts } from "./contract-facts";
import { EffectVerdict } from "./effect-verdict";

export function EffectReceipt({ result, ...shown }: { receipt: ReceiptView; origin: string; result: EffectResult }) {
  const { own } = shown.receipt;
  const input = shown.receipt.input as EffectInput;
  const isFixture = input.source.adapter === "fixture";
  const verdict = (
    <>
      {isFixture && <Notice title="Tutorial fixture">These issues were simulated. No outside system was read.</Notice>}
      <EffectVerdict result={result} />
      {own && !isFixture && (
        <Notice status="warning" title="Before you share or send this receipt">
          Its evidence holds every record that was read, other people's too, from a system that may be private. It also
          shows the connection's scope, and the marker, which a reader could then copy into a record.
        </Notice>
      )}
    </>
  );
  const open = own && <ButtonLink href={contractPath(input.contractId)}>Open the contract</ButtonLink>;
  return (
    <RunReceipt {...shown} verdict={verdict}>
      <Section id="contract" title="Contract" note={`Registered as ${input.correlationKey}.`} actions={open}>
        <Card>
          <ContractFacts {...input} />
        </Card>
      </Section>
    </RunReceipt>
  );
}
