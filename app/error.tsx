"use client";

import { Button } from "@/components/ui/button";
import { Page, PageHeader } from "@/components/ui/page";

export default function ErrorPage({ error, retry }: { error: Error & { digest?: string }; retry: () => void }) {
  return (
    <Page narrow>
      <PageHeader eyebrow="Error" title="This page could not be shown">
        The fault is in Assay, and says nothing about any API.
        {error.digest && ` The server's log has it under ${error.digest}.`}
      </PageHeader>
      <Button variant="primary" onClick={retry}>
        Try again
      </Button>
    </Page>
  );
}
