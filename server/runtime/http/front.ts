import type { IncomingMessage, ServerResponse } from "node:http";
import { gradePath } from "@/lib/grade/views";
import { asProblem } from "../../services/faults";
import { hostFrom } from "../../services/grade/host-grades";
import type { Runtime } from "../runtime";
import { CALLER_HEADER } from "../shared";
import { callerAddressReader } from "./caller-address";
import { representationFor } from "./negotiation";
import { PageCache } from "./page-cache";
import { problemResponse } from "./problem";
import { securityHeaders } from "./security-headers";

export type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

const GRADE = /^\/grade\/([^/?]+)(\?.*)?$/;
const WHOLE_RECEIPT = /^\/r\/([^/?]+)\.json(\?.*)?$/;
const REPORT_FILES = { markdown: "report.md", json: "report.json" };

/** Added as the headers go out, because Next's pages overwrite `Vary`. */
function varyOn(response: ServerResponse, names: string[]): void {
  const { writeHead } = response;
  response.writeHead = ((...args: unknown[]) => {
    const present = String(response.getHeader("vary") ?? "").split(/,\s*/);
    response.setHeader("vary", [...new Set([...present, ...names])].filter(Boolean).join(", "));
    return Reflect.apply(writeHead, response, args);
  }) as never;
}

function hostOrNothing(segment: string): string | undefined {
  try {
    return hostFrom(segment);
  } catch {
    return undefined;
  }
}

/** What Next cannot do for itself: know the caller, choose a representation, and answer without rendering. */
export function createFront(runtime: Runtime, next: Handler, { dev = false } = {}): Handler {
  const callerAddress = callerAddressReader(runtime.settings.trustedProxies);
  const everyResponse = securityHeaders(runtime.settings, dev);
  const pages = new PageCache(runtime);

  /** True when it has answered. */
  async function negotiateGrade(request: IncomingMessage, response: ServerResponse, segment: string, query = "") {
    varyOn(response, ["Accept", "Accept-Encoding", "User-Agent"]);
    const representation = representationFor(request.headers);
    if (representation !== "html") {
      request.url = `/grade/${segment}/${REPORT_FILES[representation]}${query}`;
      return false;
    }
    // Why a segment is not a host is for the page to say.
    const host = hostOrNothing(segment);
    const isPlainVisit = request.method === "GET" && request.headers.rsc === undefined;
    if (dev || !isPlainVisit || host === undefined || request.url !== gradePath(host)) return false;
    return pages.serve(host, request, response);
  }

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    request.headers[CALLER_HEADER] = callerAddress(request);
    response.setHeaders(everyResponse);
    const url = request.url ?? "/";
    if (url.startsWith("/r/")) {
      response.setHeader("x-robots-tag", "noindex");
      request.url = url.replace(WHOLE_RECEIPT, "/r/$1/receipt.json$2");
    }
    const [, segment, query] = GRADE.exec(url) ?? [];
    const reads = request.method === "GET" || request.method === "HEAD";
    if (segment && reads && (await negotiateGrade(request, response, segment, query))) return;
    await next(request, response);
  }

  return (request, response) =>
    handle(request, response).catch(async (error) => {
      const answer = problemResponse(asProblem(error, runtime.log), "markdown");
      const text = await answer.text();
      if (response.headersSent) response.destroy();
      else response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(text);
    });
}
