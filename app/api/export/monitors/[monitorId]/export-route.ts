import { route } from "@/server/runtime/http/route";
import { streamOf } from "@/server/runtime/http/stream";
import { EXPORT_FORMATS, exportRuns } from "@/server/services/history/export-runs";

export const exportRoute = (format: keyof typeof EXPORT_FORMATS) =>
  route<{ monitorId: string }>(async (request, context, { monitorId }) => {
    const filter = { ...Object.fromEntries(new URL(request.url).searchParams), monitorId };
    return new Response(streamOf(await exportRuns(context, format, filter)), {
      headers: {
        "content-type": EXPORT_FORMATS[format].type,
        "content-disposition": `attachment; filename="runs-${monitorId}.${format}"`,
        "cache-control": "no-store",
      },
    });
  });
