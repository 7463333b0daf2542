import { formatCount, formatMoment } from "@/lib/format";
import { type ComparedReport, type ComparisonView, comparePath } from "@/lib/grade/comparison";
import { CATEGORIES } from "@/lib/grade/rubric";
import { receiptPath } from "@/lib/grade/views";
import { LetterPunch } from "../report/hallmark";
import { ButtonLink } from "../ui/button";
import { Card } from "../ui/card";
import { Notice } from "../ui/notice";
import { Page, PageHeader } from "../ui/page";
import { CheckMoves } from "./check-moves";
import { ContractChanges } from "./contract-changes";

function headlineOf({ from, to, scoreChange, contract }: ComparisonView): string {
  const breaking = contract?.counts.breaking
    ? `, with ${formatCount(contract.counts.breaking, "breaking change")}`
    : "";
  if (scoreChange === null) return `Two reports compared${breaking}`;
  // A cap moves the letter and leaves the score, so the letter says more.
  if (from.grade !== to.grade) return `From ${from.grade} to ${to.grade}${breaking}`;
  if (scoreChange === 0) return `The same score${breaking}`;
  return `${scoreChange > 0 ? "Up" : "Down"} ${formatCount(Math.abs(scoreChange), "point")}${breaking}`;
}

function Side({ label, report }: { label: string; report: ComparedReport }) {
  return (
    <div className="flex min-w-0 items-center gap-5 p-4 sm:p-6">
      <LetterPunch letter={report.grade} className="size-20 sm:size-24" />
      <div className="min-w-0 text-sm">
        <p className="eyebrow">{label}</p>
        <p className="font-serif text-2xl lining-nums">
          {report.score === null ? "Not graded" : `${report.score}/100`}
        </p>
        <a href={receiptPath(report.receiptId)} className="link block truncate">
          {report.target}
        </a>
        <time dateTime={report.issuedAt} className="text-muted">
          {formatMoment(report.issuedAt)}
        </time>
      </div>
    </div>
  );
}

export function Comparison({ view }: { view: ComparisonView }) {
  const { from, to, categories, notices } = view;
  const swap = <ButtonLink href={comparePath(to.receiptId, from.receiptId)}>Swap the two</ButtonLink>;
  return (
    <Page>
      <div className="space-y-5">
        <PageHeader eyebrow="Comparison" title={headlineOf(view)} actions={swap} />
        {notices.map((notice) => (
          <Notice key={notice}>{notice}</Notice>
        ))}
        <Card flush>
          <div className="grid divide-y sm:grid-cols-2 sm:divide-x sm:divide-y-0">
            <Side label="From" report={from} />
            <Side label="To" report={to} />
          </div>
          {categories.length > 0 && (
            <dl className="flex flex-wrap gap-x-10 gap-y-3 px-4 py-4 text-sm sm:px-6">
              {categories.map((category) => (
                <div key={category.id}>
                  <dt className="text-muted">{CATEGORIES[category.id].title}</dt>
                  <dd className="tabular-nums">
                    {category.from ?? "none"} to <strong className="font-semibold">{category.to ?? "none"}</strong>
                  </dd>
                </div>
              ))}
            </dl>
          )}
        </Card>
      </div>
      <CheckMoves checks={view.checks} />
      <ContractChanges diff={view.contract} />
    </Page>
  );
}
