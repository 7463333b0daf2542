import type { JsonObject } from "@/lib/json";
import { fail, inconclusive, type Outcome, pass } from "../../check";
import type { Authorization } from "../../site/oauth";

/** Whether the authorization server's metadata offers something. Missing metadata is another check's finding. */
export function offers({ server }: Authorization, what: string, isOffered: (metadata: JsonObject) => unknown): Outcome {
  if (server?.state !== "found")
    return inconclusive("The authorization server's metadata could not be read.", server?.reply.exchange);
  const { exchange } = server.reply;
  return isOffered(server.content)
    ? pass(`The authorization server offers ${what}.`, exchange)
    : fail(`The authorization server does not offer ${what}.`, { exchange });
}
