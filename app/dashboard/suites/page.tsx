import type { Metadata } from "next";
import { AddSuite } from "@/components/suites/add-suite";
import { SuiteList } from "@/components/suites/suite-list";
import { Card } from "@/components/ui/card";
import { Page, PageHeader, Section } from "@/components/ui/page";
import { HOSTED } from "@/lib/suite/stored";
import { call } from "@/server/runtime/call";

export const metadata: Metadata = { title: "Suites" };

export default async function SuitesPage() {
  const { items } = await call("listSuites", { limit: HOSTED.suites });
  return (
    <Page>
      <PageHeader title="Suites">
        Acceptance tests that nobody can edit in place. Each is kept under the digest of its bytes, and each run is
        signed.
      </PageHeader>
      {items.length > 0 && <SuiteList suites={items} />}
      <Section
        id="add"
        title={items.length > 0 ? "Add a suite" : "Add your first suite"}
        note="A pinned spec or a suite, in JSON or YAML. Upload the file to keep the digest that your pipeline pins."
      >
        <Card>
          <AddSuite />
        </Card>
      </Section>
    </Page>
  );
}
