import type { Metadata } from "next";
import { Tutorial } from "@/components/effects/tutorial";
import { Page, PageHeader } from "@/components/ui/page";

export const metadata: Metadata = { title: "The lost reply" };

export default function TutorialPage() {
  return (
    <Page narrow>
      <PageHeader eyebrow="Tutorial, on a fixture" title="The lost reply">
        Four steps, with no account elsewhere. The writes are simulated by a fixture, since Assay never writes to a real
        system. The verdicts and receipts are real.
      </PageHeader>
      <Tutorial />
    </Page>
  );
}
