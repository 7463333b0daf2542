import type { GradeInput, Progress } from "@/lib/grade/result";
import { isSampleHost } from "@/lib/grade/samples";
import { parseTarget } from "@/lib/grade/target";
import { Evidence } from "../evidence";
import { fetchDocument } from "../openapi/fetch";
import type { Transport } from "../transport/types";
import { judgeLive, suppliedFor } from "./judge-live";
import { observe } from "./observe";
import { stepOf } from "./progress";
import { addressFor, requireAdmitted, withTransportTo } from "./reach";
import type { GradeRun, LiveRequest, RunSettings } from "./request";
import { originOf } from "./site/addresses";
import { nameOf, SUPPLIED } from "./supplied-document";

/** Whatever is still unanswered by then is recorded as timed out, and the rest is judged. */
const RUN_DEADLINE_MS = 100_000;

async function inputOf(
  { target, spec, namedByOwner, baseUrl, seed, headers = {}, retry = [] }: LiveRequest,
  transport: Transport,
): Promise<GradeInput> {
  const names = Object.keys(headers).map((name) => name.toLowerCase());
  return {
    mode: "live",
    target: await addressFor(target, transport),
    spec: spec && nameOf(spec),
    namedByOwner,
    baseUrl: baseUrl === undefined ? undefined : await addressFor(baseUrl, transport),
    seed,
    headers: names.length > 0 ? names.sort() : undefined,
    retry: retry.length > 0 ? retry : undefined,
    sample: isSampleHost(parseTarget(target).host) || undefined,
  };
}

/** Observes and judges through a transport that the caller keeps. */
export async function gradeThrough(
  transport: Transport,
  request: LiveRequest,
  { signal, onProgress }: RunSettings = {},
): Promise<GradeRun> {
  const input = await inputOf(request, transport);
  const evidence = new Evidence();
  let stage: Progress["stage"] = "contract";
  const onStage = (next: Progress["stage"]) => {
    stage = next;
    onProgress?.({ stage });
  };
  const deadline = AbortSignal.timeout(RUN_DEADLINE_MS);
  const send = transport.open({
    evidence,
    credentials: request.headers && {
      headers: request.headers,
      origins: [input.target, input.baseUrl ?? input.target].map(originOf),
    },
    signal: signal ? AbortSignal.any([signal, deadline]) : deadline,
    onExchange: (exchange) =>
      onProgress?.(stepOf(stage === "probes" && exchange.id.startsWith("file ") ? "discovery" : stage, exchange)),
  });

  if (request.spec) await fetchDocument(request.spec, { id: SUPPLIED, send, evidence });
  const supplied = suppliedFor(input, evidence);
  await observe({ input, evidence, supplied, send, onStage });

  requireAdmitted(evidence);
  onStage("judging");
  return { input, result: judgeLive(input, evidence, supplied), evidence };
}

export const gradeLive = (request: LiveRequest, settings: RunSettings = {}): Promise<GradeRun> =>
  withTransportTo(request.target, settings.allow, (transport, target) =>
    gradeThrough(transport, { ...request, target }, settings),
  );
