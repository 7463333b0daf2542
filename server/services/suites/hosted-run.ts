import { Problem } from "@/lib/errors";
import { formatNumber } from "@/lib/format";
import { withTransportTo } from "../../core/grade/reach";
import { readIterationData } from "../../core/suite/data";
import { type Plan, planSuite } from "../../core/suite/plan";
import { onlyReads } from "../../core/suite/request";
import { runSuite, type SuiteRun } from "../../core/suite/run";
import type { OutboundRequest, Send, Transport } from "../../core/transport/types";
import { HiddenSecrets } from "./hidden-secrets";
import { requestsOf } from "./outline";

const MAX_REPLY_BYTES = 2 * 2 ** 20;
const MAX_BODY_LENGTH = 2 ** 20;
const MAX_HEAD_LENGTH = 32 * 1024;
const MAX_EVIDENCE_BYTES = 32 * 2 ** 20;
/** Shares of a job's time, after which only clean-up starts, nothing starts, and what is under way is ended. */
const TIME = { steps: 0.5, cleanup: 0.7, requests: 0.9 };

/** What was asked for, as it crosses to a job process. */
export interface SuiteOrder {
  bytes: Uint8Array;
  expectedDigest?: string;
  target?: string;
  environment?: string;
  variables?: Record<string, unknown>;
  data?: { text: string; format?: "csv" | "json" };
  seed: number;
  concurrency?: number;
  bail?: boolean;
  timeoutSeconds?: number;
}

/** What the server lets a run do. */
export interface Clearance {
  /** With its scheme. */
  target: string;
  /** By name: those that were stored for the target's origin. */
  secrets: Record<string, string>;
  headers?: Record<string, string>;
  noWrites?: string;
  allow: string[];
  mostRequests: number;
  seconds: number;
}

export function planOf(order: SuiteOrder, more: Partial<Plan["request"]> = {}): Plan {
  const { bytes, expectedDigest, target, environment, variables: vars, seed, data: given } = order;
  const data = given && readIterationData(Buffer.from(given.text), given.format ? `data.${given.format}` : "the data");
  return planSuite({
    file: { name: "The spec", bytes },
    expectedDigest,
    target,
    environment,
    vars,
    seed,
    data,
    ...more,
  });
}

export function countRequests({ suite, input }: Plan, most: number): number {
  const requests = requestsOf(suite, input.data?.rows);
  // Rows that send nothing are still judged and recorded.
  const size = Math.max(requests, suite.requirements.length * (input.data?.rows ?? 1));
  if (size <= most) return requests;
  throw new Problem(
    "too-large",
    `This run would make ${formatNumber(size)} requests, and a run on this server may make ${formatNumber(most)}; split it, or run it with the assay command.`,
  );
}

const headLength = ({ url, headers }: OutboundRequest) => url.length + JSON.stringify(headers ?? {}).length;

/** Behind a shared proxy, that header chooses whose server gets the request. */
const namesHost = ({ headers = {} }: OutboundRequest) =>
  Object.keys(headers).some((name) => /^(?:(?:x-forwarded-)?host|forwarded)$/i.test(name));

/** Runs a suite within a server's limits. `notes` say which of them stopped it. */
export async function runHosted(order: SuiteOrder, clearance: Clearance): Promise<SuiteRun & { notes: string[] }> {
  const { target, secrets, headers, noWrites, allow, mostRequests, seconds } = clearance;
  const hidden = new HiddenSecrets(new URL(target).origin, secrets);
  const plan = planOf(order, { target, headers, secret: hidden.standInFor });
  const isTrusted = headers !== undefined || Object.keys(secrets).length > 0;
  // Room for redirects and retries.
  const budget = { left: 2 * countRequests(plan, mostRequests) + 20 };
  const stop = new AbortController();
  const after = (share: number) => AbortSignal.timeout(Math.round(share * seconds * 1000));
  const [late, over, signal] = [after(TIME.steps), after(TIME.cleanup), after(TIME.requests)];
  late.onabort = () => stop.abort(`it had used the ${formatNumber(TIME.steps * seconds)} seconds that a run may take`);
  let recorded = 0;

  function refusalOf(request: OutboundRequest): string | undefined {
    if (over.aborted) return "The run's time was used up before this request.";
    if (headLength(request) > MAX_HEAD_LENGTH || (request.body?.length ?? 0) > MAX_BODY_LENGTH)
      return "A server sends an address and headers of 32 KB at most, and a body of 1 MB.";
    if (namesHost(request) && (isTrusted || !onlyReads({ method: "GET", ...request })))
      return "A step that writes, or whose run has a secret, may not name another host in a header.";
    return hidden.refusalOf(request);
  }

  const bounded = (transport: Transport): Transport => ({
    ...transport,
    open(given): Send {
      const options = { ...given, signal };
      const [discover, step] = [transport.open(options), hidden.open(transport, options)];
      return async (request) => {
        // Discovery has a budget of its own, and sends nothing that the suite wrote.
        if (!request.onReply) return discover(request);
        const { id, url, method = "GET", body = "" } = request;
        const message = refusalOf(request);
        if (message) {
          const unsent = { method, url: new URL(url).origin, headers: {} };
          return given.evidence.add({ id, request: unsent, failure: { code: "not-sent", message }, ms: 0 });
        }
        const maxBytes = recorded > MAX_EVIDENCE_BYTES ? MAX_HEAD_LENGTH : MAX_REPLY_BYTES;
        const exchange = await step({ ...request, budget, maxBytes });
        recorded += headLength(request) + body.length + given.evidence.bytes(exchange).length;
        if (recorded > MAX_EVIDENCE_BYTES)
          stop.abort("its requests and replies had passed the 32 MB that a run may record");
        return exchange;
      };
    },
  });

  const { concurrency, bail, timeoutSeconds = 10 } = order;
  const settings = { concurrency, bail, noWrites, timeoutMs: timeoutSeconds * 1000, stop: stop.signal };
  const run = await withTransportTo(target, allow, (transport) => runSuite(plan, bounded(transport), settings));
  const wasCutShort = stop.signal.aborted && run.result.counts.skipped > 0;
  return { ...run, notes: wasCutShort ? [`The run was stopped, because ${stop.signal.reason}.`] : [] };
}
