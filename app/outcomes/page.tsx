import type { Metadata } from "next";
import { OutcomeDemo } from "@/components/outcomes/outcome-demo";
import { ButtonLink } from "@/components/ui/button";
import { Page, PageHeader, Section } from "@/components/ui/page";

export const metadata: Metadata = {
  title: "Verified outcomes",
  description: "Ask several independent APIs for one value, and get it only if they agree.",
};

export default function OutcomeDemosPage() {
  return (
    <Page>
      <PageHeader
        title="Verified outcomes"
        actions={<ButtonLink href="/dashboard/outcomes">Ask your own providers</ButtonLink>}
      >
        An agent should not trust the first API that answers. Assay asks up to five independent ones at once, and gives
        a value only if enough of them agree. Either way, a signed receipt shows why.
      </PageHeader>
      <Section
        id="fixture"
        title="A fixture"
        note="Four made-up carriers quote for a parcel: two agree, one answers with the wrong type, and one is down."
      >
        <OutcomeDemo demo="fixture" label="Run the fixture" />
      </Section>
      <Section
        id="live"
        title="The live USD to EUR rate"
        note="From Frankfurter, Floatrates and ExchangeRate-API, within 2%. A verified answer is reused for five minutes. If this server cannot reach them, the verdict is UNVERIFIED."
      >
        <OutcomeDemo demo="live" label="Get the live rate" />
      </Section>
    </Page>
  );
}
