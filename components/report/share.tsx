import type { ReportView } from "@/lib/grade/views";
import { ButtonLink } from "../ui/button";
import { Card } from "../ui/card";
import { CodeBlock } from "../ui/code-block";
import { Section } from "../ui/page";
import { Tabs } from "../ui/tabs";
import { badgeMarkdown, gateCommand } from "./snippets";

interface ShareProps {
  report: ReportView;
  origin: string;
  path: string;
  /** The contract that a visitor supplied. */
  spec?: string;
}

export function Share({ report, origin, path, spec }: ShareProps) {
  const { receiptId, result } = report;
  const follows = path.startsWith("/grade/");
  const downloads = [
    { title: "Markdown", href: `/r/${receiptId}/report.md`, name: `assay-report-${receiptId}.md` },
    { title: "JSON", href: `/r/${receiptId}/report.json`, name: `assay-report-${receiptId}.json` },
    { title: "Receipt", href: `/r/${receiptId}.json`, name: `${receiptId}.json` },
  ];
  const panels = [
    {
      title: "Link",
      note: follows ? "Always shows this host's latest grade." : "Shows this report, and never a later one.",
      body: <CodeBlock what="the link">{origin + path}</CodeBlock>,
    },
    {
      title: "Badge",
      note: follows ? "For a README. It follows the latest grade." : "For a README. It lasts as long as this report.",
      body: (
        <>
          {/* biome-ignore lint/performance/noImgElement: the badge is shown exactly as a README would load it */}
          <img src={`${path}/badge.svg`} alt="The badge" height={20} loading="lazy" className="h-5" />
          <CodeBlock what="the badge's markdown">{badgeMarkdown(origin + path)}</CodeBlock>
        </>
      ),
    },
    {
      title: "CI",
      note: report.sample
        ? "Exits 1 below this result. A sample exists only on this server, so put your API's address in its place."
        : "Exits 1 below this result, and 3 when it cannot tell. It needs no account.",
      body: <CodeBlock what="the command">{gateCommand(result, spec)}</CodeBlock>,
    },
    {
      title: "Download",
      note: "The whole report, with every finding; or the receipt, which adds the evidence.",
      body: (
        <p className="flex flex-wrap gap-2">
          {downloads.map(({ title, href, name }) => (
            <ButtonLink key={title} href={href} download={name}>
              {title}
            </ButtonLink>
          ))}
        </p>
      ),
    },
  ];
  const tabs = panels.map(({ title, note, body }) => ({
    title,
    panel: (
      <div className="space-y-3">
        {body}
        <p className="text-sm text-muted">{note}</p>
      </div>
    ),
  }));
  return (
    <Section id="share" title="Share">
      <Card className="pt-2 sm:pt-2">
        <Tabs label="Ways to share" tabs={tabs} />
      </Card>
    </Section>
  );
}
