import type { Metadata } from "next";
import { CredentialForm } from "@/components/credentials/credential-form";
import { CredentialRow } from "@/components/credentials/credential-row";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Page, PageHeader, Section } from "@/components/ui/page";
import { call } from "@/server/runtime/call";

export const metadata: Metadata = { title: "Credentials" };

export default async function CredentialsPage() {
  const { items } = await call("listCredentials", { limit: 1000 });
  return (
    <Page>
      <PageHeader title="Credentials">
        Secrets for private APIs. Each is encrypted, goes to one origin alone, and is kept out of receipts and alerts.
      </PageHeader>
      <Card flush>
        {items.map((credential) => (
          <CredentialRow key={credential.id} credential={credential} />
        ))}
        {items.length === 0 && (
          <EmptyState title="No credentials yet" action={<ButtonLink href="#add">Store one</ButtonLink>}>
            Store your API's key here, then choose it in a monitor.
          </EmptyState>
        )}
      </Card>
      <Section id="add" title="Store a credential">
        <Card>
          <CredentialForm />
        </Card>
      </Section>
    </Page>
  );
}
