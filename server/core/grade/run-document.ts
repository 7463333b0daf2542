import type { GradeInput } from "@/lib/grade/result";
import type { Exchange } from "@/lib/receipt/format";
import { Evidence } from "../evidence";
import { withLazySend } from "../lazy-send";
import { fetchDocument } from "../openapi/fetch";
import { judgeDocument } from "./judge-document";
import { stepOf } from "./progress";
import type { DocumentRequest, GradeRun, RunSettings } from "./request";
import { nameOf, SUPPLIED } from "./supplied-document";

export async function scoreDocument(
  { document, query, tag, offline }: DocumentRequest,
  { allow, signal, onProgress }: RunSettings = {},
): Promise<GradeRun> {
  const evidence = new Evidence();
  const onExchange = (exchange: Exchange) => onProgress?.(stepOf("contract", exchange));
  onProgress?.({ stage: "contract" });
  await withLazySend({ allow, evidence, signal, onExchange }, (send) =>
    fetchDocument(document, { id: SUPPLIED, send, evidence, offline }),
  );
  onProgress?.({ stage: "judging" });
  const input: GradeInput = { mode: "document", target: nameOf(document), query, tag };
  return { input, result: judgeDocument(input, evidence), evidence };
}
