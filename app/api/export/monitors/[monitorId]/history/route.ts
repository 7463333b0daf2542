import { route } from "@/server/runtime/http/route";
import { streamOf } from "@/server/runtime/http/stream";
import { exportHistory } from "@/server/services/monitor-runs/export-history";

export const GET = route<{ monitorId: string }>(
  async (_request, context, { monitorId }) =>
    new Response(streamOf(await exportHistory(context, monitorId)), {
      headers: {
        "content-type": "application/jsonl",
        "content-disposition": `attachment; filename="receipts-${monitorId}.jsonl"`,
        "cache-control": "private, no-store",
      },
    }),
);
