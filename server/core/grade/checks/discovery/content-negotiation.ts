import { isJsonType } from "../../../openapi/media-type";
import { fail, inconclusive, pass } from "../../check";
import { siteCheck } from "../../live-check";
import { isCatchAll } from "../../site/catch-all";
import type { Reply } from "../../site/reply";

const isReadable = (reply: Reply) =>
  reply.succeeded &&
  (isJsonType(reply.type)
    ? reply.json !== undefined
    : /markdown|^text\/plain$/.test(reply.type) && /^\s*[^\s<]/.test(reply.head));

export const contentNegotiation = siteCheck({
  id: "content-negotiation",
  category: "discovery",
  weight: 2,
  ax: 4,
  title: "The root answers agents in their own format",
  expected: "The root gives HTML to a browser and markdown or JSON to a client that asks, or has no HTML at all.",
  why: "A page of HTML costs an agent many times the tokens of the same facts in markdown.",
  fix: "Answer `Accept: text/markdown` or `application/json` at the root in that format, and send `Vary: Accept`.",
  judge({ browser, agent, files }) {
    const unheard = [agent, browser].find((reply) => reply.barrier ?? reply.status >= 500);
    if (unheard) return inconclusive(unheard.barrier ?? `The root answered ${unheard.status}.`, unheard.exchange);
    const { exchange } = agent;
    if (agent.isHtml) return fail("A client that asks for markdown or JSON gets HTML.", { exchange });
    if (browser.isHtml && browser.succeeded) {
      if (isReadable(agent)) return pass(`Browsers get HTML, and agents ${agent.type}.`, exchange);
      if (agent.obstacle) return inconclusive(agent.obstacle, exchange);
      return fail(`A client that asks for markdown or JSON gets ${agent.status} ${agent.type || "with no type"}.`, {
        exchange,
      });
    }
    if (isCatchAll(agent, files.unknown))
      return fail("The root gives the same reply as a path that does not exist.", { exchange });
    return pass("The API has no HTML to get past.", exchange);
  },
});
