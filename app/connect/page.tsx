import type { Metadata } from "next";
import { HostSetup } from "@/components/connect/host-setup";
import { ToolList } from "@/components/connect/tool-list";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import { Page, PageHeader, Section } from "@/components/ui/page";
import { SAMPLES } from "@/lib/grade/samples";
import { shellQuote } from "@/lib/shell";
import { publicUrl } from "@/server/runtime/call";
import { endpointsFor } from "@/server/services/endpoints";

export const metadata: Metadata = {
  title: "Connect an agent",
  description: "Give an AI agent Assay's tools over MCP or REST. Grading needs no key.",
};

const toolsFor = (caller: "keyless" | "keyed") =>
  endpointsFor(caller).map(({ tool, useCase }) => ({ name: tool, description: useCase.description }));

export default async function ConnectPage() {
  const ownUrl = await publicUrl();
  const [, { host }] = SAMPLES;
  return (
    <Page narrow>
      <PageHeader title="Connect an agent">
        Let an agent check an API before it relies on one. Grading needs no key and no account.
      </PageHeader>
      <Section id="mcp" title="Add the MCP server">
        <Card>
          <HostSetup ownUrl={ownUrl} />
        </Card>
        <p className="text-sm text-muted">
          Then ask it: “Can {host} be trusted, and what should be fixed first?” That is a bundled sample.
        </p>
      </Section>
      <Section id="keyless" title="Tools that need no key">
        <ToolList tools={toolsFor("keyless")} />
      </Section>
      <Section
        id="keyed"
        title="Tools for your workspace"
        actions={<ButtonLink href="/dashboard/keys">Get an API key</ButtonLink>}
      >
        <ToolList tools={toolsFor("keyed")} />
      </Section>
      <Section
        id="rest"
        title="Or use REST"
        note="Every tool is also an HTTP operation."
        actions={<ButtonLink href="/docs">API reference</ButtonLink>}
      >
        <CodeBlock what="the command">{`curl ${shellQuote(`${ownUrl}/api/v1/verify-domain`)} --json '{"target": "${host}"}'`}</CodeBlock>
      </Section>
    </Page>
  );
}
