import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { CheckLinks } from "@/components/checks/check-links";
import { Card } from "@/components/ui/card";
import { Fact, Facts } from "@/components/ui/facts";
import { Page, PageHeader, Section } from "@/components/ui/page";
import { Ticked } from "@/components/ui/ticked";
import { CAPPED_LETTER, CATEGORIES } from "@/lib/grade/rubric";
import { checks } from "@/server/core/grade/checks/catalogue";

type Props = { params: Promise<{ id: string }> };

async function checkOf({ params }: Props) {
  const { id } = await params;
  return checks.find((check) => check.id === id) ?? notFound();
}

export async function generateMetadata(props: Props): Promise<Metadata> {
  const { title, why } = await checkOf(props);
  return { title: title.replaceAll("`", ""), description: why.replaceAll("`", "") };
}

export default async function CheckPage(props: Props) {
  const check = await checkOf(props);
  const category = CATEGORIES[check.category];
  const family = checks.filter((other) => other.category === check.category);
  const familyWeight = family.reduce((sum, { weight }) => sum + weight, 0);
  const trail = (
    <>
      <a href="/checks" className="link">
        Checks
      </a>
      {" / "}
      <a href={`/checks#${check.category}`} className="link">
        {category.title}
      </a>
    </>
  );
  return (
    <Page narrow>
      <PageHeader eyebrow={trail} title={<Ticked>{check.title}</Ticked>}>
        <p className="text-lg">
          <Ticked>{check.why}</Ticked>
        </p>
      </PageHeader>
      <Section id="expected" title="What passes">
        <p>
          <Ticked>{check.expected}</Ticked>
        </p>
      </Section>
      <Section id="fix" title="How to fix a failure">
        <p>
          <Ticked>{check.fix}</Ticked>
        </p>
      </Section>
      <Card>
        <Facts>
          <Fact name="Id" mono>
            {check.id}
          </Fact>
          <Fact name="Weight">
            {check.weight === 0
              ? "None: it is reported, and never scored."
              : `${check.weight} of ${familyWeight} in ${category.title}, which is ${category.weight}% of a full grade.`}
          </Fact>
          <Fact name="Needs">{check.live ? "A live API." : "Only the contract."}</Fact>
          <Fact name="Cap">{check.caps && `A contradiction seen twice holds the grade to ${CAPPED_LETTER}.`}</Fact>
          <Fact name="AX checklist">{check.ax && `Point ${check.ax} of 10.`}</Fact>
          <Fact name="AI readiness">{check.readiness && "Counts toward it."}</Fact>
        </Facts>
      </Card>
      <Section id="related" title={`Also in ${category.title}`}>
        <CheckLinks checks={family.filter((other) => other !== check)} />
      </Section>
    </Page>
  );
}
