import type { Metadata } from "next";
import { StatusPageList } from "@/components/status/status-page-list";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Page, PageHeader } from "@/components/ui/page";
import { call } from "@/server/runtime/call";

export const metadata: Metadata = { title: "Status pages" };

export default async function StatusPagesPage() {
  const { items, mayChange } = await call("listStatusPages", {});
  const add = mayChange ? (
    <ButtonLink variant="primary" href="/dashboard/status-pages/new">
      New status page
    </ButtonLink>
  ) : (
    <p className="text-sm text-muted">An owner of the workspace can publish and change pages.</p>
  );
  return (
    <Page>
      <PageHeader title="Status pages" actions={items.length > 0 && add}>
        Show your users how chosen monitors stand: their uptime, grades and incidents, and nothing else.
      </PageHeader>
      {items.length > 0 ? (
        <StatusPageList pages={items} mayChange={mayChange} />
      ) : (
        <Card flush>
          <EmptyState title="No status pages yet" action={add}>
            A page keeps itself up to date from your monitors' runs.
          </EmptyState>
        </Card>
      )}
    </Page>
  );
}
