import { fetchRequestHandler } from "@trpc/server/adapters/fetch";
import { isProblem } from "@/lib/errors";
import { readBody } from "../runtime/http/read-body";
import type { Context } from "../services/use-case";
import { appRouter, trpcErrorOf } from "./router";

/** JSON is parsed on the event loop. A larger document goes to `/api/upload`. */
const MAX_JSON_BYTES = 8 * 1024 * 1024;
const MAX_BATCH = 20;

export async function handleTrpc(request: Request, context: Context): Promise<Response> {
  const { url, method, headers } = request;
  let body: Buffer<ArrayBuffer> | undefined;
  let refusal: unknown;
  if (method === "POST") {
    try {
      body = await readBody(request, MAX_JSON_BYTES, "A request that is not an upload");
    } catch (error) {
      refusal = error;
    }
  }
  return fetchRequestHandler({
    endpoint: "/api/trpc",
    router: appRouter,
    req: new Request(url, { method, headers, body: refusal ? "{}" : body }),
    maxBatchSize: MAX_BATCH,
    // A query that carries a document does not fit in an address.
    allowMethodOverride: true,
    // Thrown from here, a refusal is answered in tRPC's own format.
    createContext: () => (refusal ? Promise.reject(trpcErrorOf(refusal, context)) : context),
    responseMeta({ errors }) {
      const wait = Math.max(0, ...errors.map(({ cause }) => (isProblem(cause) && cause.retryAfterSeconds) || 0));
      return {
        headers: new Headers({ "cache-control": "no-store", ...(wait > 0 && { "retry-after": String(wait) }) }),
      };
    },
  });
}
