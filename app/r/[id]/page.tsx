import type { Metadata } from "next";
import { cache } from "react";
import { ReceiptSection } from "@/components/receipt/receipt-section";
import { figuresOf, titleOf } from "@/components/report/describe";
import { GradeReceipt } from "@/components/report/grade-receipt";
import { Page, PageHeader } from "@/components/ui/page";
import { call, publicUrl } from "@/server/runtime/call";

type Props = { params: Promise<{ id: string }> };

const read = cache(async (receiptId: string) => {
  const receipt = await call("getReceipt", { receiptId });
  return { receipt, report: receipt.kind === "grade" ? await call("getReport", { receiptId }) : undefined };
});

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const { report } = await read((await params).id);
  return {
    title: report ? titleOf(report) : "Receipt",
    description: report && figuresOf(report),
    // An unlisted report must stay so, and a host's own page is the one to find.
    robots: { index: false },
    referrer: "same-origin",
  };
}

export default async function ReceiptPage({ params }: Props) {
  const { receipt, report } = await read((await params).id);
  const origin = await publicUrl();
  if (report) return <GradeReceipt receipt={receipt} report={report} origin={origin} />;
  return (
    <Page>
      <PageHeader eyebrow={receipt.kind} title={receipt.receiptId} />
      <ReceiptSection receipt={receipt} origin={origin} />
    </Page>
  );
}
