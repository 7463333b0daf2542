import { SignInLink } from "@/components/receipt/sign-in-link";
import { ButtonLink } from "@/components/ui/button";
import { Page, PageHeader } from "@/components/ui/page";
import { pageContext } from "@/server/runtime/call";

/** An alert links a private receipt, so this is where its reader lands before signing in. It tells nobody which exist. */
export default async function NoReceipt() {
  const { actor } = (await pageContext()).caller;
  return (
    <Page narrow>
      <PageHeader eyebrow="404" title="There is nothing at this address">
        <p>
          Or it is private: a monitor's runs open only in its workspace
          {actor && ", and you may have another workspace open"}. An unlisted report is deleted after 30 days, or sooner
          by whoever made it.
        </p>
        <p className="mt-6 flex flex-wrap gap-2 text-ink">
          {actor ? (
            <ButtonLink href="/dashboard" variant="primary">
              Open the dashboard
            </ButtonLink>
          ) : (
            <SignInLink />
          )}
          <ButtonLink href="/">Grade an API</ButtonLink>
        </p>
      </PageHeader>
    </Page>
  );
}
