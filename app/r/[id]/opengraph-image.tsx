import { reportImage } from "@/app/report-image";
import { SOCIAL_SIZE } from "@/components/report/social-card";
import { call } from "@/server/runtime/call";

export const size = SOCIAL_SIZE;
export const alt = "The grade and score in this receipt";

export default async function Image({ params }: { params: Promise<{ id: string }> }) {
  const report = await call("getReport", { receiptId: (await params).id });
  return reportImage(report);
}
