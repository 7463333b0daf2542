import type { Metadata } from "next";
import { ContractFacts } from "@/components/effects/contract-facts";
import { EffectVerdict } from "@/components/effects/effect-verdict";
import { VerifyButton } from "@/components/effects/verify-button";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { Page, PageHeader, Section } from "@/components/ui/page";
import { receiptPath } from "@/lib/grade/views";
import { formatInstant } from "@/lib/history/format";
import { call } from "@/server/runtime/call";

export const metadata: Metadata = { title: "Contract" };

export default async function ContractPage({ params }: { params: Promise<{ id: string }> }) {
  const { verifications, ...contract } = await call("getContract", await params);
  return (
    <Page>
      <PageHeader eyebrow={`Contract of ${formatInstant(contract.createdAt)} UTC`} title={contract.correlation_key}>
        Put this marker in the write, and write once. If the reply is lost, verify instead of writing again.
      </PageHeader>
      <Card>
        <ContractFacts {...contract} />
      </Card>
      <Section id="verifications" title="Verifications" actions={<VerifyButton id={contract.id} />}>
        <div aria-live="polite" className="space-y-4">
          {verifications.length === 0 && <Notice>None yet. Make the write, then verify it.</Notice>}
          {verifications.map((each) => (
            <EffectVerdict
              key={each.id}
              result={each}
              action={<ButtonLink href={receiptPath(each.receiptId)}>Open the receipt</ButtonLink>}
            />
          ))}
        </div>
      </Section>
    </Page>
  );
}
