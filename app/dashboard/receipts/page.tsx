import type { Metadata } from "next";
import { z } from "zod";
import { ReceiptList } from "@/components/receipt/receipt-list";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Page, PageHeader } from "@/components/ui/page";
import { LISTED_KINDS, VERDICT_TITLES } from "@/lib/receipt/listing";
import { call } from "@/server/runtime/call";
import { listReceipts, RECEIPT_CURSOR } from "@/server/services/receipts/list-receipts";

export const metadata: Metadata = { title: "Receipts" };

const PATH = "/dashboard/receipts";
const { kind, verdict, search, subject } = listReceipts.input.shape;

/** A filter that makes no sense is left out. */
const filterSchema = z.object({
  kind: kind.catch(undefined),
  verdict: verdict.catch(undefined),
  search: search.catch(undefined),
  subject: subject.catch(undefined),
  cursor: z.string().regex(RECEIPT_CURSOR).optional().catch(undefined),
});

function Choice(props: { name: string; chosen?: string; titles: Record<string, string> }) {
  const { name, chosen, titles } = props;
  return (
    <select name={name} aria-label={`Filter by ${name}`} defaultValue={chosen} className="control w-auto">
      <option value="">Any {name}</option>
      {Object.entries(titles).map(([value, title]) => (
        <option key={value} value={value}>
          {title}
        </option>
      ))}
    </select>
  );
}

export default async function ReceiptsPage({ searchParams }: { searchParams: Promise<unknown> }) {
  const filter = filterSchema.parse(await searchParams);
  const { items, nextCursor } = await call("listReceipts", filter);
  const given = Object.entries(filter).filter(([, value]) => value);
  const older = nextCursor && new URLSearchParams({ ...Object.fromEntries(given), cursor: nextCursor });
  return (
    <Page>
      <PageHeader title="Receipts">
        The signed record of each verification that this workspace asked for. A monitor's are on its own page.
      </PageHeader>
      <div className="space-y-4">
        {(given.length > 0 || items.length > 0) && (
          <search>
            <form action={PATH} className="flex flex-wrap gap-2">
              <input
                type="search"
                name="search"
                aria-label="Search receipts"
                placeholder="Name, target or receipt id"
                maxLength={300}
                defaultValue={filter.search}
                className="control min-w-0 flex-1 basis-64"
              />
              <Choice name="kind" chosen={filter.kind} titles={LISTED_KINDS} />
              <Choice name="verdict" chosen={filter.verdict} titles={VERDICT_TITLES} />
              {filter.subject && <input type="hidden" name="subject" value={filter.subject} />}
              <Button type="submit">Search</Button>
            </form>
          </search>
        )}
        {items.length > 0 ? (
          <ReceiptList receipts={items} />
        ) : (
          <Card flush>
            {given.length > 0 ? (
              <EmptyState title="No receipts match" action={<ButtonLink href={PATH}>Show all</ButtonLink>} />
            ) : (
              <EmptyState
                title="No receipts yet"
                action={<ButtonLink href="/dashboard/suites">Run a suite</ButtonLink>}
              >
                Each run leaves one here, private until you share it.
              </EmptyState>
            )}
          </Card>
        )}
        {older && <ButtonLink href={`${PATH}?${older}`}>Older receipts</ButtonLink>}
      </div>
    </Page>
  );
}
