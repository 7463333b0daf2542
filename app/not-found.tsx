import { ButtonLink } from "@/components/ui/button";
import { Page, PageHeader } from "@/components/ui/page";

export default function NotFound() {
  return (
    <Page narrow>
      <PageHeader eyebrow="404" title="There is nothing at this address">
        If it was an unlisted report, it has expired or its maker deleted it.
      </PageHeader>
      <ButtonLink href="/" variant="primary">
        Grade an API
      </ButtonLink>
    </Page>
  );
}
