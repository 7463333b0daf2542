import { notFound } from "next/navigation";
import { reportImage } from "@/app/report-image";
import { SOCIAL_SIZE } from "@/components/report/social-card";
import { isProblem } from "@/lib/errors";
import { call } from "@/server/runtime/call";

export const size = SOCIAL_SIZE;
export const alt = "The API's grade and score";

export default async function Image({ params }: { params: Promise<{ host: string }> }) {
  const report = await call("getHostReport", await params).catch((error) => {
    if (!isProblem(error)) throw error;
  });
  return reportImage(report ?? notFound());
}
