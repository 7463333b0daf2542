import type { GradeInput } from "@/lib/grade/result";
import { gradePath, type ReceiptView, type ReportView, receiptPath } from "@/lib/grade/views";
import { ReceiptSection } from "../receipt/receipt-section";
import { GradeAgain } from "../run/grade-again";
import { ButtonLink } from "../ui/button";
import { Page } from "../ui/page";
import { isRepeatable, whyUnlisted } from "./describe";
import { ReportDetail, ReportSummary } from "./report";
import { ReportHeader } from "./report-header";
import { Share } from "./share";
import { UnlistedNotice } from "./unlisted-notice";

interface GradeReceiptProps {
  receipt: ReceiptView & { input: GradeInput };
  report: ReportView;
  origin: string;
}

function Header({ receipt: { input }, report }: Omit<GradeReceiptProps, "origin">) {
  if (report.host) {
    return (
      <ReportHeader report={report} actions={<ButtonLink href={gradePath(report.host)}>Latest grade</ButtonLink>} />
    );
  }
  if (!isRepeatable(input)) {
    return <ReportHeader report={report} actions={<ButtonLink href="/">Grade another</ButtonLink>} />;
  }
  return (
    <GradeAgain input={input}>
      <ReportHeader report={report} />
    </GradeAgain>
  );
}

/** A public grade has its own page, so readers come here for the proof. An unlisted report has only this one. */
export function GradeReceipt({ receipt, report, origin }: GradeReceiptProps) {
  const { receiptId, input, expiresAt } = receipt;
  const proof = <ReceiptSection receipt={receipt} origin={origin} />;
  return (
    <Page>
      <div className="space-y-6">
        <Header receipt={receipt} report={report} />
        <ReportSummary report={report}>
          {!report.host && <UnlistedNotice receiptId={receiptId} why={whyUnlisted(input)} expiresAt={expiresAt} />}
        </ReportSummary>
      </div>
      {report.host && proof}
      <ReportDetail report={report} />
      <Share report={report} origin={origin} path={receiptPath(receiptId)} spec={input.spec} />
      {!report.host && proof}
    </Page>
  );
}
