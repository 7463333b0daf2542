import { buffer, text } from "node:stream/consumers";
import { receiptPieces } from "@/server/services/receipts/download";
import { monitoring } from "./monitors";
import { site } from "./transport";

export const step = (id, path, more = {}) => ({ id, kind: "endpoint", method: "GET", path, expect: {}, ...more });

export const spec = (requirements, more = {}) =>
  JSON.stringify({ $type: "PinnedSpec", name: "Orders", version: "1", requirements, ...more });

/** A Pro workspace, and an API that repeats each request, but for `/broken` while it is, `/big`, `/away` and `/hang`. */
export async function hosting(variables = {}) {
  const world = await monitoring("pro", variables);
  const state = { broken: false };
  const seen = [];
  const api = await site(async (request, response) => {
    const { method, url, headers } = request;
    const echo = { method, url, headers, body: await text(request) };
    seen.push(echo);
    if (url === "/hang") return;
    if (url.startsWith("/away")) return void response.writeHead(302, { location: `/landed${url}` }).end();
    response.writeHead(url.startsWith("/broken") && state.broken ? 500 : 200, { "content-type": "application/json" });
    response.end(JSON.stringify(url === "/big" ? "x".repeat(2_000_000) : echo));
  });
  const context = { runtime: world.runtime, caller: { address: "", actor: world.actor } };

  /** All that a member can read of a run, with the bodies decoded. */
  async function wholeReceipt(id) {
    const receipt = JSON.parse((await buffer(await receiptPieces(context, id))).toString());
    const bodies = Object.values(receipt.bodies).map((body) => Buffer.from(body, "base64").toString());
    return JSON.stringify(receipt) + bodies.join("\n");
  }

  return {
    ...world,
    api,
    state,
    seen,
    wholeReceipt,
    verify: (steps, more = {}) => world.call("verifyPinnedSpec", { target: api.url, specText: spec(steps), ...more }),
    addSecret: (name, secret, origin = api.url) =>
      world.call("createCredential", { name, type: "secret", origin, secret }),
  };
}
