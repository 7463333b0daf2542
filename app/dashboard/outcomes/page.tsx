import type { Metadata } from "next";
import { OutcomeForm } from "@/components/outcomes/outcome-form";
import { ReceiptList } from "@/components/receipt/receipt-list";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Page, PageHeader, Section } from "@/components/ui/page";
import { call } from "@/server/runtime/call";
import { formChoices } from "../monitors/form-choices";
import { privateNames } from "./private-names";

export const metadata: Metadata = { title: "Outcomes" };

export default async function OutcomesPage() {
  const [choices, names, { items }] = await Promise.all([
    formChoices(),
    privateNames(),
    call("listReceipts", { kind: "outcome", limit: 5 }),
  ]);
  return (
    <Page>
      <PageHeader
        title="Outcomes"
        actions={<ButtonLink href="/dashboard/outcomes/providers">Private providers</ButtonLink>}
      >
        Ask independent providers for one value at once, and get it only if enough of them agree.
      </PageHeader>
      <OutcomeForm choices={choices} privateNames={names} />
      <Section
        id="earlier"
        title="Earlier outcomes"
        actions={
          <a href="/dashboard/receipts?kind=outcome" className="link text-sm">
            Search them all
          </a>
        }
      >
        {items.length > 0 ? (
          <ReceiptList receipts={items} />
        ) : (
          <Card flush>
            <EmptyState title="No earlier outcomes" action={<ButtonLink href="/outcomes">See a demo</ButtonLink>}>
              Each one leaves a signed receipt here, private until you share it.
            </EmptyState>
          </Card>
        )}
      </Section>
    </Page>
  );
}
