import type { Metadata } from "next";
import { EmailConsent } from "@/components/alerts/email-consent";
import { Page, PageHeader } from "@/components/ui/page";

export const metadata: Metadata = { title: "Alerts by email", robots: { index: false }, referrer: "same-origin" };

export default async function AlertEmailPage({
  searchParams,
}: {
  searchParams: Promise<{ token?: string | string[] }>;
}) {
  const { token = "" } = await searchParams;
  return (
    <Page narrow>
      <PageHeader title="Alerts by email">
        Someone would like Assay to write to you when an API that they monitor gets worse. Each alert has a link to this
        page, where you can change your mind.
      </PageHeader>
      <EmailConsent token={String(token)} />
    </Page>
  );
}
