import type { Metadata } from "next";
import { cache } from "react";
import { EffectReceipt } from "@/components/effects/effect-receipt";
import { OutcomeReceipt } from "@/components/outcomes/outcome-receipt";
import { RunReceipt } from "@/components/receipt/run-receipt";
import { RunVerdict } from "@/components/receipt/run-verdict";
import { figuresOf, titleOf } from "@/components/report/describe";
import { GradeReceipt } from "@/components/report/grade-receipt";
import { ReportDetail } from "@/components/report/report";
import { ReportNotices } from "@/components/report/report-notices";
import { Verdict } from "@/components/report/verdict";
import { Steps } from "@/components/suite/steps";
import { SuiteVerdict } from "@/components/suite/suite-verdict";
import { Notice } from "@/components/ui/notice";

import type { GradeInput } from "@/lib/grade/result";
import type { ReceiptView, ReportView } from "@/lib/grade/views";
import { iterationsOf } from "@/lib/suite/result";
import { call, publicUrl } from "@/server/runtime/call";

type Props = { params: Promise<{ id: string }> };
type Shown = { receipt: ReceiptView; origin: string };

const read = cache(async (receiptId: string) => {
  const receipt = await call("getReceipt", { receiptId });
  return { receipt, report: receipt.kind === "grade" ? await call("getReport", { receiptId }) : undefined };
});

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const { receipt, report } = await read((await params).id);
  return {
    title: report ? titleOf(report) : `A run of ${receipt.monitor?.name ?? receipt.input.target}`,
    description: report && receipt.visibility === "public" ? figuresOf(report) : undefined,
    // An unlisted report must stay so, and a host's own page is the one to find.
    robots: { index: false },
    referrer: "same-origin",
  };
}

function MonitorGrade({ report, ...shown }: Shown & { report: ReportView }) {
  const verdict = (
    <>
      <Verdict report={report} />
      {report.result.contract === null && report.result.score !== null && (
        <Notice status="warning" title="No contract found">
          The categories that judge a contract score 0. If the API has one, give its address in the monitor's settings.
        </Notice>
      )}
      <ReportNotices report={report} />
    </>
  );
  return (
    <RunReceipt {...shown} verdict={verdict}>
      <ReportDetail report={report} />
    </RunReceipt>
  );
}

async function OtherRun(shown: Shown) {
  const { receiptId } = shown.receipt;
  const { kind, result } = await call("getReceiptResult", { receiptId });
  if (kind === "outcome") return <OutcomeReceipt {...shown} outcome={result} />;
  if (kind === "effect") return <EffectReceipt {...shown} result={result} />;
  if (kind === "no-run") {
    const verdict = (
      <RunVerdict mark="unknown" title="No verdict">
        {result.reason}
      </RunVerdict>
    );
    return <RunReceipt {...shown} verdict={verdict} />;
  }
  const steps = iterationsOf(result).flatMap(({ requirements }) => requirements);
  const exchangeId = (steps.find(({ verdict }) => verdict === "fail") ?? steps[0])?.exchange;
  const opened = exchangeId ? await call("getExchange", { receiptId, exchangeId }) : undefined;
  return (
    <RunReceipt {...shown} verdict={<SuiteVerdict result={result} />}>
      <Steps receiptId={receiptId} result={result} opened={opened} isPinned={shown.receipt.label !== null} />
    </RunReceipt>
  );
}

export default async function ReceiptPage({ params }: Props) {
  const { receipt, report } = await read((await params).id);
  const shown = { receipt, origin: await publicUrl() };
  if (!report) return <OtherRun {...shown} />;
  if (receipt.visibility !== "public") return <MonitorGrade {...shown} report={report} />;
  return <GradeReceipt {...shown} receipt={{ ...receipt, input: receipt.input as GradeInput }} report={report} />;
}
