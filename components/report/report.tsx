import type { ReactNode } from "react";
import type { ReportView } from "@/lib/grade/views";
import { AxChecklist } from "./ax-checklist";
import { CategoryScores } from "./category-scores";
import { CheckList } from "./check-list";
import { CopyFixes } from "./copy-fixes";
import { NoContract } from "./no-contract";
import { Operations } from "./operations";
import { ReportNotices } from "./report-notices";
import { TopFixes } from "./top-fixes";
import { Verdict } from "./verdict";

/** The letter, and what a reader must know to read it rightly. `children` are the page's own notices. */
export function ReportSummary({ report, children }: { report: ReportView; children?: ReactNode }) {
  const { contract, score, mode, target, lookedAt } = report.result;
  return (
    <div className="space-y-3">
      {contract === null && score !== null && mode === "live" && <NoContract target={target} lookedAt={lookedAt} />}
      <Verdict report={report} />
      <ReportNotices report={report} />
      {children}
    </div>
  );
}

export function ReportDetail({ report }: { report: ReportView }) {
  const { receiptId, result, totals } = report;
  return (
    <>
      {result.score !== null && (
        <>
          <TopFixes result={result} actions={<CopyFixes receiptId={receiptId} />} />
          <CategoryScores categories={result.categories} mode={result.mode} />
        </>
      )}
      <CheckList report={report} />
      {result.score !== null && <AxChecklist ax={result.ax} checks={result.checks} />}
      {totals.operations > 0 && (
        <Operations
          receiptId={receiptId}
          first={result.operations}
          total={totals.operations}
          listScore={result.readiness.listScore}
        />
      )}
    </>
  );
}
