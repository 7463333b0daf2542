import type { Metadata } from "next";
import { ConnectionForm } from "@/components/effects/connection-form";
import { ConnectionRow } from "@/components/effects/connection-row";
import { ContractForm } from "@/components/effects/contract-form";
import { ContractList } from "@/components/effects/contract-list";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Page, PageHeader, Section } from "@/components/ui/page";
import { call } from "@/server/runtime/call";
import { listContracts } from "@/server/services/effects/list-contracts";

export const metadata: Metadata = { title: "Effects" };

const HERE = "/dashboard/effects";
const tutorial = <ButtonLink href={`${HERE}/tutorial`}>Take the tutorial</ButtonLink>;

function Search({ search }: { search?: string }) {
  return (
    <search>
      <form className="flex gap-2">
        <input
          type="search"
          name="search"
          defaultValue={search}
          aria-label="Search contracts"
          placeholder="Key, list or marker"
          className="control"
        />
        <Button type="submit" className="shrink-0">
          Search
        </Button>
      </form>
    </search>
  );
}

export default async function EffectsPage({ searchParams }: { searchParams: Promise<object> }) {
  const { search, cursor } = listContracts.input.safeParse(await searchParams).data ?? {};
  const [contracts, { items: connections }] = await Promise.all([
    call("listContracts", { search, cursor, limit: 20 }),
    call("listConnections", { limit: 1000 }),
  ]);
  const isEmpty = contracts.items.length === 0;
  const older =
    contracts.nextCursor && new URLSearchParams({ ...(search && { search }), cursor: contracts.nextCursor });
  const actions = (
    <>
      {(search || !isEmpty) && tutorial}
      <ButtonLink href="/dashboard/receipts?kind=effect">Receipts</ButtonLink>
    </>
  );
  return (
    <Page>
      <PageHeader title="Effects" actions={actions}>
        When the reply to a write is lost, Assay reads the receiving system and tells your agent whether the write took
        effect. It never writes.
      </PageHeader>
      <Section id="contracts" title="Contracts" actions={(search || !isEmpty) && <Search search={search} />}>
        <Card flush>
          <ContractList contracts={contracts.items} />
          {isEmpty && search && (
            <EmptyState title="No contract matches" action={<ButtonLink href={HERE}>Show all</ButtonLink>} />
          )}
          {isEmpty && !search && (
            <EmptyState title="No contracts yet" action={tutorial}>
              A contract says what a write should produce. See one catch a lost reply, with no account elsewhere.
            </EmptyState>
          )}
        </Card>
        {older && <ButtonLink href={`${HERE}?${older}`}>Older contracts</ButtonLink>}
      </Section>
      {connections.length > 0 && (
        <>
          <Section id="register" title="Register a contract" note="An agent does this with the register_contract tool.">
            <Card>
              <ContractForm connections={connections} />
            </Card>
          </Section>
          <Section id="connections" title="Connections">
            <Card flush>
              {connections.map((connection) => (
                <ConnectionRow key={connection.id} connection={connection} />
              ))}
            </Card>
          </Section>
        </>
      )}
      <Section id="connect" title="Add a connection" note="It only reads, and only within the scope that you give it.">
        <Card>
          <ConnectionForm />
        </Card>
      </Section>
    </Page>
  );
}
