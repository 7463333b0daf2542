import { notFound } from "next/navigation";
import { ImageResponse } from "next/og";
import { ReportCard, SOCIAL_SIZE } from "@/components/report/social-card";
import { isProblem } from "@/lib/errors";
import { call } from "@/server/runtime/call";

export const size = SOCIAL_SIZE;
export const alt = "The API's grade and score";

export default async function Image({ params }: { params: Promise<{ host: string }> }) {
  const report = await call("getHostReport", await params).catch((error) => {
    if (!isProblem(error)) throw error;
  });
  return new ImageResponse(<ReportCard report={report ?? notFound()} />, size);
}
