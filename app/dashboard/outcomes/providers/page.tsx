import type { Metadata } from "next";
import { PrivateProviderForm, PrivateProviderRow } from "@/components/outcomes/private-providers";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Page, PageHeader, Section } from "@/components/ui/page";
import { call } from "@/server/runtime/call";

export const metadata: Metadata = { title: "Private providers" };

export default async function PrivateProvidersPage() {
  const [providers, { items: credentials }] = await Promise.all([
    call("listPrivateProviders", { limit: 1000 }),
    call("listCredentials", { limit: 1000 }),
  ]);
  const nextStep =
    credentials.length > 0 ? (
      <ButtonLink href="#add">Register one</ButtonLink>
    ) : (
      <ButtonLink href="/dashboard/credentials#add">Store a credential</ButtonLink>
    );
  return (
    <Page>
      <PageHeader
        title="Private providers"
        actions={<ButtonLink href="/dashboard/outcomes">Back to outcomes</ButtonLink>}
      >
        Providers that need a secret. An outcome lists one by its name, and Assay calls it with its stored credential.
      </PageHeader>
      <Card flush>
        {providers.items.map((provider) => (
          <PrivateProviderRow
            key={provider.id}
            provider={provider}
            hasCredential={credentials.some(({ name }) => name === provider.credential)}
          />
        ))}
        {providers.items.length === 0 && (
          <EmptyState title="No private providers yet" action={nextStep}>
            Store the provider's secret as a credential, then register its address here.
          </EmptyState>
        )}
      </Card>
      {credentials.length > 0 && (
        <Section id="add" title="Register a provider">
          <Card>
            <PrivateProviderForm credentials={credentials.map(({ name, origin }) => ({ name, origin }))} />
          </Card>
        </Section>
      )}
    </Page>
  );
}
