import { createTRPCClient, httpLink } from "@trpc/client";
import type { AppRouter } from "@/server/trpc/router";
import { Problem } from "./errors";
import type { RunView } from "./grade/views";

/** Our server always answers JSON. Anything else is the network's or a proxy's doing, and gets a sentence of its own. */
async function send(url: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init).catch(() => undefined);
  if (!response) throw new Problem("unreachable", "Assay's server could not be reached; check your connection.");
  if (response.headers.get("content-type")?.includes("json")) return response;
  throw new Problem("unavailable", `The request did not reach Assay: the answer was HTTP ${response.status}.`);
}

export const api = createTRPCClient<AppRouter>({ links: [httpLink({ url: "/api/trpc", fetch: send })] });

/** A document goes as its own bytes, not inside JSON, so that the server never parses it on its event loop. */
export async function uploadDocument(file: File): Promise<RunView> {
  const response = await send(`/api/upload?${new URLSearchParams({ name: file.name })}`, {
    method: "POST",
    body: file,
  });
  const answer = await response.json();
  return response.ok ? answer : { state: "failed", message: answer.detail };
}
