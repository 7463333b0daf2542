import type { Metadata } from "next";
import { BandScale } from "@/components/charts/band-scale";
import { CheckLinks } from "@/components/checks/check-links";
import { CheckTable } from "@/components/checks/check-table";
import { Card } from "@/components/ui/card";
import { Fact, Facts } from "@/components/ui/facts";
import { Page, PageHeader, Section } from "@/components/ui/page";
import { BANDS, CAPPED_LETTER, CATEGORIES, CATEGORY_IDS, RUBRIC_VERSION, UNVERIFIED_LETTER } from "@/lib/grade/rubric";
import { checks } from "@/server/core/grade/checks/catalogue";

export const metadata: Metadata = {
  title: "The checks",
  description: "Every check behind an Assay grade, with its weight, what passes and how to fix a failure.",
};

export default function ChecksPage() {
  const ax = checks.filter((check) => check.ax).sort((a, b) => (a.ax ?? 0) - (b.ax ?? 0));
  return (
    <Page>
      <PageHeader eyebrow={`Rubric version ${RUBRIC_VERSION}`} title="The checks">
        {checks.length} checks in {CATEGORY_IDS.length} categories. This page is generated from the code that runs them.
      </PageHeader>

      <Section id="scoring" title="From checks to a letter">
        <Card className="space-y-6">
          <BandScale />
          <Facts>
            <Fact name="Verdicts">
              A check passes, fails, does not apply, or cannot be told. Only passes and failures are scored: a timeout,
              a 429 or a bot challenge never costs a point.
            </Fact>
            <Fact name="Score">
              A check earns the share of its operations that pass. Checks are averaged by weight within their category,
              and categories by theirs.
            </Fact>
            <Fact name="Bands">{BANDS.map(({ letter, from }) => `${letter} from ${from}`).join(", ")}.</Fact>
            <Fact name="Caps">
              An API seen twice to contradict its own contract gets {CAPPED_LETTER} at best. With no operation verified
              live, the best letter is {UNVERIFIED_LETTER}.
            </Fact>
            <Fact name="Live checks">They need a running API, and are left out when a document is scored alone.</Fact>
          </Facts>
        </Card>
      </Section>

      <div className="gap-10 lg:grid lg:grid-cols-[12rem_minmax(0,1fr)]">
        <nav
          aria-label="Categories"
          className="top-6 mb-8 grid grid-cols-2 gap-x-8 self-start text-sm lg:sticky lg:grid-cols-1"
        >
          <p className="eyebrow col-span-full mb-2 flex justify-between">
            Category <span>Weight</span>
          </p>
          {CATEGORY_IDS.map((id) => (
            <a key={id} href={`#${id}`} className="flex justify-between border-t py-2 hover:text-accent">
              {CATEGORIES[id].title} <span className="text-muted tabular-nums">{CATEGORIES[id].weight}</span>
            </a>
          ))}
        </nav>
        <div className="space-y-10">
          {CATEGORY_IDS.map((id) => (
            <Section key={id} id={id} title={CATEGORIES[id].title} note={CATEGORIES[id].question}>
              <CheckTable label={CATEGORIES[id].title} checks={checks.filter(({ category }) => category === id)} />
            </Section>
          ))}
        </div>
      </div>

      <div className="grid gap-10 border-t pt-10 md:grid-cols-2">
        <Section
          id="ax"
          title="Agent experience (AX)"
          note="A view of ten of the checks, a point each. Live grades only."
        >
          <CheckLinks numbered checks={ax} />
        </Section>
        <Section id="readiness" title="AI readiness" note="The share of these that pass, per operation and overall.">
          <CheckLinks checks={checks.filter(({ readiness }) => readiness)} />
        </Section>
      </div>
    </Page>
  );
}
