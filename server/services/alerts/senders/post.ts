import { Evidence } from "../../../core/evidence";
import type { Runtime } from "../../../runtime/runtime";
import type { Outcome } from "./sender";

const MAX_REPLY_BYTES = 4096;

interface Post {
  url: string;
  body: string;
  headers?: Record<string, string>;
  /** The statuses by which this receiver says that the same request will never do. */
  final?: number[];
}

/** The exchange is thrown away: its address is a secret, and its reply is not ours to show. */
export async function post({ transport }: Runtime, { url, body, headers, final = [] }: Post): Promise<Outcome> {
  const { response, failure } = await transport.open({ evidence: new Evidence() })({
    id: "alert",
    url,
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
    body,
    maxBytes: MAX_REPLY_BYTES,
    mayFollow: () => false,
  });
  if (!response) return { status: "retry", result: failure?.message ?? "There was no reply." };
  const { status } = response;
  const result = `HTTP ${status}`;
  if (status >= 200 && status < 300) return { status: "sent", result };
  if (status === 410) return { status: "gone", result };
  if (status >= 300 && status < 400) return { status: "retry", result: `${result}: redirects are not followed.` };
  return { status: final.includes(status) ? "failed" : "retry", result };
}
