import type { Metadata } from "next";
import { ButtonLink } from "@/components/ui/button";
import { Page, PageHeader } from "@/components/ui/page";

export const metadata: Metadata = { title: "Report deleted", robots: { index: false } };

export default function DeletedPage() {
  return (
    <Page narrow>
      <PageHeader title="The report is deleted">
        Its link and its badge no longer work. A receipt that someone downloaded can still be verified.
      </PageHeader>
      <ButtonLink href="/" variant="primary">
        Grade another API
      </ButtonLink>
    </Page>
  );
}
