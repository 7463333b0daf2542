import { Readable } from "node:stream";
import { route } from "@/server/runtime/http/route";
import { EXPORT_FORMATS, exportRuns } from "@/server/services/history/export-runs";

export const exportRoute = (format: keyof typeof EXPORT_FORMATS) =>
  route<{ monitorId: string }>(async (request, context, { monitorId }) => {
    const filter = { ...Object.fromEntries(new URL(request.url).searchParams), monitorId };
    const pieces = Readable.from(await exportRuns(context, format, filter), { objectMode: false });
    return new Response(Readable.toWeb(pieces) as ReadableStream<Uint8Array>, {
      headers: {
        "content-type": EXPORT_FORMATS[format].type,
        "content-disposition": `attachment; filename="runs-${monitorId}.${format}"`,
        "cache-control": "no-store",
      },
    });
  });
