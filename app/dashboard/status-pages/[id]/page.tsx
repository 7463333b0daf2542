import type { Metadata } from "next";
import { notFound, redirect } from "next/navigation";
import { StatusPageForm } from "@/components/status/status-page-form";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Page, PageHeader } from "@/components/ui/page";
import { call, publicUrl } from "@/server/runtime/call";

export const metadata: Metadata = { title: "Status page" };

/** The id `new` makes a page. */
export default async function StatusPageEditor({ params }: { params: Promise<{ id: string }> }) {
  const { id } = await params;
  const [{ items, mayChange }, choices] = await Promise.all([
    call("listStatusPages", {}),
    call("listStatusChoices", {}),
  ]);
  const page = items.find((item) => item.id === id);
  if (!page && id !== "new") notFound();
  if (!mayChange) redirect("/dashboard/status-pages");
  return (
    <Page narrow>
      <PageHeader title={page ? `Edit ${page.title}` : "New status page"} />
      {choices.length > 0 ? (
        <StatusPageForm page={page} choices={choices} url={await publicUrl()} />
      ) : (
        <Card flush>
          <EmptyState
            title="There is no monitor to show yet"
            action={
              <ButtonLink variant="primary" href="/dashboard/monitors/new">
                Add a monitor
              </ButtonLink>
            }
          />
        </Card>
      )}
    </Page>
  );
}
