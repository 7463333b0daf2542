import { unescape as decode } from "node:querystring";
import type { Metadata } from "next";
import { cache } from "react";
import { MonitorInvitation } from "@/components/monitors/monitor-invitation";
import { figuresOf, titleOf } from "@/components/report/describe";
import { ReportDetail, ReportSummary } from "@/components/report/report";
import { ReportHeader } from "@/components/report/report-header";
import { Share } from "@/components/report/share";
import { FirstRun } from "@/components/run/first-run";
import { GradeAgain } from "@/components/run/grade-again";
import { NoGrade } from "@/components/run/no-grade";
import { Notice } from "@/components/ui/notice";
import { Page } from "@/components/ui/page";
import { isProblem } from "@/lib/errors";
import { gradePath } from "@/lib/grade/views";
import { call, publicUrl } from "@/server/runtime/call";

type Props = { params: Promise<{ host: string }> };

const look = cache(async (host: string) => {
  try {
    return { report: await call("getHostReport", { host }) };
  } catch (error) {
    if (isProblem(error)) return { refusal: error.message };
    throw error;
  }
});

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const { report } = await look((await params).host);
  if (!report?.host) return { title: "No grade yet", robots: { index: false } };
  return { title: titleOf(report), description: figuresOf(report), alternates: { canonical: gradePath(report.host) } };
}

export default async function GradePage({ params }: Props) {
  const { host: written } = await params;
  const { report, refusal } = await look(written);
  const host = report?.host ?? decode(written);
  if (refusal) return <NoGrade target={host} reason={refusal} />;
  if (!report) {
    return (
      <FirstRun target={host}>
        <noscript>
          <Notice>
            Without JavaScript, open{" "}
            <a href={`${gradePath(host)}/report.md`} rel="nofollow" className="link">
              the report as text
            </a>
            , which waits for the grade. This page shows it from then on.
          </Notice>
        </noscript>
      </FirstRun>
    );
  }
  return (
    <Page>
      <div className="space-y-6">
        <GradeAgain input={{ mode: "live", target: host }}>
          <ReportHeader report={report} />
        </GradeAgain>
        <ReportSummary report={report} />
      </div>
      <ReportDetail report={report} />
      <MonitorInvitation host={host} />
      <Share report={report} origin={await publicUrl()} path={gradePath(host)} />
    </Page>
  );
}
