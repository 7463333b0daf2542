import { pass } from "../../check";
import { missingFrom, siteCheck } from "../../live-check";
import { contentOf } from "../../site/files";
import { linked } from "../../site/links";

export const linkset = siteCheck({
  id: "linkset",
  category: "discovery",
  weight: 2,
  ax: 9,
  title: "Its surfaces point to each other",
  expected: "An API catalog, a `service-desc` link or llms.txt leads to the contract, the card or the MCP server.",
  why: "An agent that finds one surface should not have to guess the addresses of the others.",
  fix: 'Link the contract from llms.txt, or send `Link: </openapi.json>; rel="service-desc"` at the root.',
  judge({ apiCatalog, links, llms, agent, search, card, mcp, replies }) {
    const dead = new Set(replies.filter(({ status }) => status === 404 || status === 410).map(({ asked }) => asked));
    if (contentOf(apiCatalog)?.some(({ url }) => !dead.has(url))) {
      return pass("An API catalog links the API's description.", apiCatalog.reply.exchange);
    }
    if (linked(links, "service-desc").some((url) => !dead.has(url))) {
      return pass("The root has a `service-desc` link.", agent.exchange);
    }
    const surfaces = [search.found?.reply, card.state === "found" ? card.reply : undefined]
      .flatMap((reply) => (reply ? [reply.asked, reply.url] : []))
      .concat(mcp?.url ?? []);
    // A site behind a proxy, or run locally, names itself by its public address.
    const paths = new Set(surfaces.map((url) => new URL(url).pathname));
    const inLlms = contentOf(llms)?.links.find(({ url }) => paths.has(new URL(url).pathname));
    if (inLlms) return pass(`llms.txt links ${inLlms.url}.`, llms.reply.exchange);
    return missingFrom([apiCatalog, llms], "No API catalog, `service-desc` link or llms.txt leads to another surface.");
  },
});
