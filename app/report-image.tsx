import { LRUCache } from "lru-cache";
import { ImageResponse } from "next/og";
import { figuresOf, nameOf } from "@/components/report/describe";
import { SOCIAL_SIZE, SocialCard } from "@/components/report/social-card";
import type { ReportView } from "@/lib/grade/views";

// Drawing is slow and anyone may ask for it, so a receipt's image is drawn once.
const images = new LRUCache<string, ArrayBuffer, ReportView>({
  max: 200,
  fetchMethod: (_receiptId, _stale, { context: report }) =>
    new ImageResponse(
      <SocialCard title={nameOf(report)} caption={figuresOf(report)} letter={report.result.grade} />,
      SOCIAL_SIZE,
    ).arrayBuffer(),
});

export async function reportImage(report: ReportView): Promise<Response> {
  const image = await images.forceFetch(report.receiptId, { context: report });
  return new Response(image, { headers: { "content-type": "image/png", "cache-control": "no-cache" } });
}
