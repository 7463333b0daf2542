import type { Exchange } from "@/lib/receipt/format";
import { shellQuote } from "@/lib/shell";
import type { Evidence } from "../../evidence";

/** Headers that curl sends by itself, or that would only make the line longer. */
const IMPLIED = new Set(["user-agent", "accept-encoding", "content-length"]);

/** A command that repeats an exchange. Secrets stay as the placeholders that were recorded. */
export function curlFor({ request, redirects }: Exchange, evidence: Evidence): string {
  const body = request.body && evidence.bodies.get(request.body);
  const headers = Object.entries(request.headers)
    .filter(([name]) => !IMPLIED.has(name))
    .sort(([a], [b]) => (a < b ? -1 : 1));
  const words = [
    "curl",
    "-i",
    ...(redirects?.length ? ["-L"] : []),
    ...(/[[\]{}]/.test(request.url) ? ["--globoff"] : []),
    ...(request.method === "GET" ? [] : ["-X", request.method]),
    ...headers.flatMap(([name, value]) => ["-H", `${name}: ${value}`]),
    ...(body ? ["--data-raw", new TextDecoder().decode(body)] : []),
    request.url,
  ];
  return words.map(shellQuote).join(" ");
}
