import { formatNumber } from "@/lib/format";
import type { ReportView } from "@/lib/grade/views";
import { BandScale } from "../charts/band-scale";
import { Card } from "../ui/card";
import { Ticked } from "../ui/ticked";
import { FigurePunch, LetterPunch } from "./hallmark";
import { ReceiptLink } from "./receipt-link";
import { Trend } from "./trend";

function Marks({ report }: { report: ReportView }) {
  const { grade, score, ax, readiness, standing, notGraded } = report.result;
  if (score === null) {
    return (
      <div className="flex items-center gap-5 p-4 sm:gap-8 sm:p-8">
        <LetterPunch letter={null} className="size-20 sm:size-28" />
        <div className="min-w-0 space-y-1">
          <h2 className="font-serif text-2xl">Not graded</h2>
          <p>
            <Ticked>{notGraded ?? ""}</Ticked>
          </p>
          <p className="text-sm text-muted">
            Too little could be judged. That is neither a pass nor a failure.{" "}
            <a href="/" className="link">
              Try another address or document
            </a>
            .
          </p>
        </div>
      </div>
    );
  }
  return (
    <div className="flex flex-col items-center gap-x-10 gap-y-6 px-4 py-6 sm:flex-row sm:p-8">
      <LetterPunch letter={grade} className="size-32 sm:size-40" />
      <div className="w-full min-w-0 space-y-5">
        <div className="flex flex-wrap items-center justify-center gap-x-8 gap-y-5 sm:justify-between">
          <dl className="flex gap-3 sm:gap-5">
            <FigurePunch shape="oval" name="Score" value={score} unit="/100" />
            {ax && <FigurePunch shape="hexagon" name="AX checklist" value={ax.points} unit="/10" />}
            <FigurePunch shape="shield" name="AI readiness" value={readiness.score} unit="%" />
          </dl>
          {report.host && <Trend trend={report.trend} />}
          {standing && (
            <p className="max-w-64 text-center text-sm text-muted sm:text-right">
              Scores higher than <strong className="font-semibold text-ink">{standing.percentile}%</strong> of{" "}
              {formatNumber(standing.among)} public API documents.
            </p>
          )}
        </div>
        <BandScale score={score} grade={grade} />
      </div>
    </div>
  );
}

export function Verdict({ report }: { report: ReportView }) {
  return (
    <Card flush>
      <Marks report={report} />
      <ReceiptLink receiptId={report.receiptId} />
    </Card>
  );
}
