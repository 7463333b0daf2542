import { LRUCache } from "lru-cache";
import { Problem } from "@/lib/errors";
import type { Access } from "../../services/access";
import { tooSoon } from "../../services/rate-limits";
import type { Context } from "../../services/use-case";
import { contextFor } from "../request-context";

const WINDOW_MS = 60_000;

/** In memory, so that reading costs no write. What starts work is also limited across instances, in the database. */
const windows = new LRUCache<string, { used: number; endsAt: number }>({ max: 100_000 });

export interface ApiCaller {
  context: Context;
  /** For every answer. */
  headers: Record<string, string>;
  /** Present when the caller is past its limit. */
  refusal: Problem | undefined;
  /** Says what is wrong with the key, where the general refusal would offer a sign-in that does not count here. */
  requireKeyFor(access: Access): void;
  /** It sent no key for work that anyone can pay for. One that sent a wrong key is told so instead. */
  mustPayFor(access: Access): boolean;
}

/** Who calls REST or MCP. Only a key counts: a cookie would let another site act for whoever is signed in. */
export async function apiCaller(request: Request, requests = 1): Promise<ApiCaller> {
  const context = await contextFor({
    get: (name) => (name.toLowerCase() === "cookie" ? null : request.headers.get(name)),
  });
  const { actor, address } = context.caller;
  const limit = context.runtime.settings.apiRequestsPerMinute;
  const [key, now] = [actor?.via === "key" ? actor.keyId : address, Date.now()];
  const open = windows.get(key);
  const window = open && open.endsAt > now ? open : { used: 0, endsAt: now + WINDOW_MS };
  window.used += requests;
  windows.set(key, window);

  const [remaining, reset] = [Math.max(0, limit - window.used), Math.ceil((window.endsAt - now) / 1000)];
  return {
    context,
    headers: {
      "ratelimit-policy": `"api";q=${limit};w=60`,
      ratelimit: `"api";r=${remaining};t=${reset}`,
      "ratelimit-limit": `${limit}`,
      "ratelimit-remaining": `${remaining}`,
      "ratelimit-reset": `${reset}`,
    },
    refusal: window.used > limit ? tooSoon(`You have made ${limit} API requests in a minute`, reset) : undefined,
    // Basic credentials are a proxy's.
    mustPayFor: (access) => access === "payer" && /^(basic\b|$)/i.test(request.headers.get("authorization") ?? ""),
    requireKeyFor(access) {
      if (access === "anyone" || actor) return;
      const fault = request.headers.has("authorization")
        ? "This API key is mistyped, expired or revoked"
        : "This needs an API key";
      const keys = `${context.runtime.settings.url}/dashboard/keys`;
      throw new Problem("unauthenticated", `${fault}; send one from ${keys} as "Authorization: Bearer <key>".`);
    },
  };
}
