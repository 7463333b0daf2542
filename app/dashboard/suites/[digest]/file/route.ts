import { shortDigest } from "@/lib/suite/stored";
import { route } from "@/server/runtime/http/route";
import { getSuite } from "@/server/services/suites/manage-suites";
import { invoke } from "@/server/services/use-case";

export const GET = route<{ digest: string }>(async (_request, context, given) => {
  const { digest, specText = "" } = await invoke(getSuite, { digest: given.digest, withText: true }, context);
  const format = specText.trimStart().startsWith("{") ? "json" : "yaml";
  return new Response(Buffer.from(specText), {
    headers: {
      "content-type": `application/${format}; charset=utf-8`,
      "content-disposition": `attachment; filename="suite-${shortDigest(digest)}.${format}"`,
      "cache-control": "no-store",
    },
  });
});
