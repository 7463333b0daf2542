import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { Problem } from "@/lib/errors";
import { type Answer, json } from "@/server/core/samples/answer";
import { ferry } from "@/server/core/samples/ferry";
import { orchard } from "@/server/core/samples/orchard";
import { orchardContract, TREES } from "@/server/core/samples/orchard-contract";
import type { Spell } from "./story";

type During = (spell: Spell) => boolean;
type TroubledApi = (url: URL, headers: IncomingHttpHeaders, during: During) => Answer;

const { "/trees/{treeId}": _withdrawn, ...remainingPaths } = orchardContract.paths;
/** With an operation withdrawn, and generated afresh without what people had written in it. */
const BAD_CONTRACT = JSON.parse(
  JSON.stringify({ ...orchardContract, paths: remainingPaths }, (key, value) =>
    key === "summary" || key === "example" ? undefined : value,
  ),
);
const gone = json({ status: 404, detail: "There is nothing at this path." }, 404, "application/problem+json");

const troubledOrchard: TroubledApi = (url, headers, during) => {
  const { pathname } = url;
  if (during("outage") || during("briefOutage")) return json({ status: 503, detail: "The database is away." }, 503);
  if (during("badRelease")) {
    if (pathname === "/openapi.json") return json(BAD_CONTRACT);
    if (/^\/(llms\.txt|icp\.json|\.well-known\/agents\.json|v1\/trees\/[^/]+)$/.test(pathname)) return gone;
  }
  if (during("drift") && url.pathname + url.search === "/v1/trees") {
    return json({ data: TREES.map((tree) => ({ ...tree, planted: Date.parse(tree.planted) })), nextCursor: null });
  }
  return orchard(url, headers);
};

const troubledFerry: TroubledApi = (url, headers, during) =>
  url.pathname === "/vessels" && !during("vesselsGone") ? json([{ name: "Tern" }]) : ferry(url, headers);

/** Assay measures latency on the real clock, so a reply really waits. Cubing gives it the long tail of a real one. */
const delayMs = (slow: boolean) => (slow ? 110 : 3) + Math.random() ** 3 * (slow ? 90 : 12);

async function serve(port: number, api: TroubledApi, during: During, isSlow: () => boolean) {
  const server = createServer(async (request, response) => {
    await sleep(delayMs(isSlow()));
    const { status, headers, body } = api(new URL(request.url ?? "/", "http://sample"), request.headers, during);
    response.writeHead(status, headers).end(body);
  });
  await once(server.listen(port, "127.0.0.1"), "listening").catch(() => {
    throw new Problem(
      "unavailable",
      `The sample APIs need port ${port}, which is in use; stop what has it, or set PORT and add --fresh.`,
    );
  });
  server.unref();
  return `http://127.0.0.1:${port}`;
}

/** The bundled samples with the troubles of the story, and a webhook's receiver, from this port up while the process lasts. */
export async function serveSampleApis(port: number, during: During) {
  return {
    orchard: await serve(port, troubledOrchard, during, () => during("slow")),
    ferry: await serve(port + 1, troubledFerry, during, () => false),
    receiver: await serve(
      port + 2,
      () => json({ received: true }),
      during,
      () => false,
    ),
  };
}
