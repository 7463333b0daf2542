import { STATUS_CODES } from "node:http";
import type { Problem } from "@/lib/errors";
import { markdownText } from "../../core/render/escape";

export type ProblemFormat = "json" | "markdown";

export const MARKDOWN = "text/markdown; charset=utf-8";

/** One sentence, or RFC 9457 JSON. */
export function problemResponse(problem: Problem, format: ProblemFormat): Response {
  const { status, code, message, retryAfterSeconds } = problem;
  const headers = new Headers({ "cache-control": "no-store" });
  if (retryAfterSeconds) headers.set("retry-after", String(retryAfterSeconds));
  headers.set("content-type", format === "json" ? "application/problem+json" : MARKDOWN);
  const body =
    format === "json"
      ? JSON.stringify({ type: "about:blank", title: STATUS_CODES[status], status, detail: message, code })
      : `${markdownText(message)}\n`;
  return new Response(body, { status, headers });
}
