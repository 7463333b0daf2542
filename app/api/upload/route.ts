import { MAX_UPLOAD_BYTES } from "@/lib/grade/views";
import { readBody } from "@/server/runtime/http/read-body";
import { route } from "@/server/runtime/http/route";
import { scoreDocument } from "@/server/services/grade/score-document";
import { startGrade } from "@/server/services/grade/start-grade";
import { invoke } from "@/server/services/use-case";

/**
 * `POST /api/upload?name=openapi.yaml`, whose body is the document itself, so that nothing large is parsed here.
 * It scores the document, or with `&target=` grades that API against it. The answer is a `RunView`; a refusal is
 * RFC 9457 JSON with its sentence in `detail`.
 */
export const POST = route(async (request, context) => {
  const { name, target, query, tag } = Object.fromEntries(new URL(request.url).searchParams);
  const document = { name, bytes: await readBody(request, MAX_UPLOAD_BYTES, "A document") };
  return Response.json(
    target
      ? await invoke(startGrade, { target, document }, context)
      : await invoke(scoreDocument, { document, query, tag }, context),
  );
});
