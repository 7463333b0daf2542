import { route } from "@/server/runtime/http/route";
import { exportMonitors } from "@/server/services/monitors/export-monitors";
import { invoke } from "@/server/services/use-case";

export const GET = route(async (_request, context) => {
  const { fileName, contentType, text } = await invoke(exportMonitors, {}, context);
  return new Response(text, {
    headers: {
      "content-type": `${contentType}; charset=utf-8`,
      "content-disposition": `attachment; filename="${fileName}"`,
      "cache-control": "no-store",
    },
  });
});
