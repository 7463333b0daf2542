import type { Metadata } from "next";
import { KeyList, NewKeyForm } from "@/components/account/keys";
import { Card } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import { Page, PageHeader, Section } from "@/components/ui/page";
import { call, publicUrl } from "@/server/runtime/call";

export const metadata: Metadata = { title: "API keys" };

export default async function KeysPage() {
  const keys = await call("listKeys", {});
  return (
    <Page>
      <PageHeader title="API keys">
        A key lets a program or an agent work in this workspace. It cannot manage members or other keys, and it ends
        when whoever made it leaves.
      </PageHeader>
      <div className="space-y-4">
        <Card>
          <NewKeyForm />
        </Card>
        {keys.length > 0 ? (
          <KeyList keys={keys} />
        ) : (
          <p className="text-sm text-muted">There are no keys yet. Name the first one above.</p>
        )}
      </div>
      <Section id="use" title="Using a key">
        <CodeBlock what="the command">
          {`curl -H "Authorization: Bearer $ASSAY_API_KEY" ${await publicUrl()}/api/v1/monitors`}
        </CodeBlock>
      </Section>
    </Page>
  );
}
