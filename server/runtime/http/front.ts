import type { IncomingMessage, ServerResponse } from "node:http";
import { Problem } from "@/lib/errors";
import { gradePath } from "@/lib/grade/views";
import { asProblem } from "../../services/faults";
import { hostFrom } from "../../services/grade/host-grades";
import { CALLER_HEADER, PATH_HEADER } from "../request-context";
import type { Runtime } from "../runtime";
import { callerAddressReader } from "./caller-address";
import { representationFor } from "./negotiation";
import { PageCache } from "./page-cache";
import { problemResponse } from "./problem";
import { securityHeaders } from "./security-headers";

export type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

const GRADE = /^\/grade\/([^/?]+)(\/(?:report\.md|report\.json|badge\.svg))?(\?.*)?$/;
const GRADE_OF_ORIGIN = /^\/grade\/https?:\/+([^/?]+)\/?$/i;
const WHOLE_RECEIPT = /^\/r\/([^/?]+)\.json(\?.*)?$/;
const TERMINAL_CLIENT = /^(?:curl|wget|httpie)\b/i;
const REPORT_FILES = { html: "", markdown: "/report.md", json: "/report.json" };

/** For headers that Next's pages would overwrite. */
function asHeadersGoOut(response: ServerResponse, amend: () => void): void {
  const { writeHead } = response;
  response.writeHead = ((...args: unknown[]) => {
    amend();
    return Reflect.apply(writeHead, response, args);
  }) as never;
}

const varyOn = (response: ServerResponse, names: string[]) =>
  asHeadersGoOut(response, () => {
    const present = String(response.getHeader("vary") ?? "").split(/,\s*/);
    response.setHeader("vary", [...new Set([...present, ...names])].filter(Boolean).join(", "));
  });

function hostOrNothing(segment: string): string | undefined {
  try {
    return hostFrom(segment);
  } catch {
    return undefined;
  }
}

/** A client that asks for markdown gets what llms.txt says, and one that asks for JSON the capability card. */
function negotiateRoot(request: IncomingMessage, response: ServerResponse): void {
  varyOn(response, ["Accept", "User-Agent"]);
  const { accept = "*/*", "user-agent": agent = "" } = request.headers;
  // Crawlers and uptime checks accept anything too, and are after the page.
  const representation = accept === "*/*" && !TERMINAL_CLIENT.test(agent) ? "html" : representationFor(request.headers);
  if (representation !== "html") request.url = representation === "json" ? "/.well-known/agents.json" : "/llms.txt";
}

/** Next would answer 500. */
function refuseBrokenEscapes(url: string): void {
  try {
    decodeURIComponent(url.replace(/\?.*/s, ""));
  } catch {
    throw new Problem("bad-input", "The address has a % that is not part of a valid escape.");
  }
}

/** What Next cannot do for itself: know the caller, choose a representation, and answer without rendering. */
export function createFront(runtime: Runtime, next: Handler, { dev = false } = {}): Handler {
  const callerAddress = callerAddressReader(runtime.settings.trustedProxies);
  const everyResponse = securityHeaders(runtime.settings, dev);
  const pages = new PageCache(runtime);

  /** True when it has answered. */
  async function serveGrade(request: IncomingMessage, response: ServerResponse, match: RegExpExecArray) {
    const [, segment = "", named, query = ""] = match;
    varyOn(response, named ? ["Accept-Encoding"] : ["Accept", "Accept-Encoding", "User-Agent"]);
    const file = named ?? REPORT_FILES[representationFor(request.headers)];
    // Why a segment is not a host is for the page or the route to say.
    const host = hostOrNothing(segment);
    if (dev || host === undefined || request.method !== "GET" || request.headers.rsc !== undefined) {
      request.url = `/grade/${segment}${file}${query}`;
      return false;
    }
    // A page is rendered with its own address in it, so only the usual spelling is shared.
    if (file === "" && request.url !== gradePath(host)) return false;
    request.url = gradePath(host) + file;
    return pages.serve(host, named ?? `negotiated${file}`, request, response);
  }

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    request.headers[CALLER_HEADER] = callerAddress(request);
    response.setHeaders(everyResponse);
    const url = request.url ?? "/";
    request.headers[PATH_HEADER] = url;
    refuseBrokenEscapes(url);
    // People paste an API's whole address after /grade/.
    const [, pasted] = GRADE_OF_ORIGIN.exec(url) ?? [];
    if (pasted) {
      response.writeHead(308, { location: gradePath(hostFrom(pasted)) }).end();
      return;
    }
    if (url.startsWith("/r/")) {
      response.setHeader("x-robots-tag", "noindex");
      // Only a caller who says who they are can be shown a private receipt, in whatever form.
      if (request.headers.cookie || request.headers.authorization) {
        asHeadersGoOut(response, () => response.setHeader("cache-control", "private, no-store"));
      }
      request.url = url.replace(WHOLE_RECEIPT, "/r/$1/receipt.json$2");
    }
    if (url === "/") negotiateRoot(request, response);
    const grade = GRADE.exec(url);
    const reads = request.method === "GET" || request.method === "HEAD";
    if (grade && reads && (await serveGrade(request, response, grade))) return;
    await next(request, response);
  }

  return (request, response) =>
    handle(request, response).catch(async (error) => {
      const format = representationFor(request.headers) === "json" ? "json" : "markdown";
      const answer = problemResponse(asProblem(error, runtime.log), format);
      const text = await answer.text();
      if (response.headersSent) response.destroy();
      else response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(text);
    });
}
