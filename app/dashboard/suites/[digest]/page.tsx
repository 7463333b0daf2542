import type { Metadata } from "next";
import { cache } from "react";
import { ReceiptList } from "@/components/receipt/receipt-list";
import { DeleteSuite } from "@/components/suites/delete-suite";
import { RunSuite } from "@/components/suites/run-suite";
import { gistOf } from "@/components/suites/suite-list";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import { Disclosure } from "@/components/ui/disclosure";
import { Page, PageHeader, Section } from "@/components/ui/page";
import { monitorPath } from "@/lib/monitors/dashboard";
import { suitePath } from "@/lib/suite/stored";
import { call } from "@/server/runtime/call";

type Props = { params: Promise<{ digest: string }> };

const RUNS_SHOWN = 5;

const read = cache((digest: string) => call("getSuite", { digest, withText: true }));

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: (await read((await params).digest)).name };
}

export default async function SuitePage({ params }: Props) {
  const { specText = "", monitors, ...suite } = await read((await params).digest);
  const { digest, name, version, description } = suite;
  const [runs, credentials] = await Promise.all([
    call("listReceipts", { subject: digest, limit: RUNS_SHOWN }),
    call("listCredentials", { limit: 1000 }),
  ]);
  const sendable = credentials.items.filter(({ type }) => type !== "secret");
  const allRuns = runs.nextCursor && (
    <a href={`/dashboard/receipts?subject=${digest}`} className="link text-sm">
      All its runs
    </a>
  );
  const download = <ButtonLink href={`${suitePath(digest)}/file`}>Download the file</ButtonLink>;
  return (
    <Page>
      <PageHeader eyebrow={`Suite, version ${version}`} title={name}>
        {description && <p>{description}</p>}
        <p className="text-sm">{gistOf(suite)}</p>
      </PageHeader>
      <Section id="run" title="Run it">
        <RunSuite suite={suite} credentials={sendable.map(({ name, origin }) => ({ name, origin }))} />
      </Section>
      {runs.items.length > 0 && (
        <Section id="runs" title="Latest runs" actions={allRuns}>
          <ReceiptList receipts={runs.items} />
        </Section>
      )}
      {monitors.length > 0 && (
        <Section id="monitors" title="Monitors that run it">
          <Card flush>
            {monitors.map((monitor) => (
              <a key={monitor.id} href={monitorPath(monitor.id)} className="link block px-4 py-3 text-sm sm:px-5">
                {monitor.name}
              </a>
            ))}
          </Card>
        </Section>
      )}
      <Section
        id="file"
        title="Its pin"
        note="Give it as --expect-digest or expectedDigest, and no other file will run in this one's place."
        actions={download}
      >
        <CodeBlock what="the digest">{digest}</CodeBlock>
        <Card flush>
          <Disclosure summary={<span className="text-sm/6 font-medium">The file</span>}>
            <div className="px-4 pb-4 sm:px-5">
              <CodeBlock what="the file">{specText}</CodeBlock>
            </div>
          </Disclosure>
        </Card>
        <DeleteSuite digest={digest} />
      </Section>
    </Page>
  );
}
