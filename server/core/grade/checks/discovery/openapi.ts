import { fail, inconclusive, pass } from "../../check";
import { siteCheck } from "../../live-check";

export const openapi = siteCheck({
  id: "openapi",
  category: "discovery",
  weight: 6,
  ax: 5,
  title: "Publishes its contract",
  expected:
    "An OpenAPI document is found by a link, a catalog, a card, llms.txt, a documentation page or a usual path.",
  why: "Without a contract, a caller has to guess every path, parameter and reply.",
  fix: 'Serve the document at `/openapi.json`, or point to it from the root with `Link: <…>; rel="service-desc"`.',
  judge({ search: { found, looks } }) {
    if (found) return pass(`Found at ${found.reply.asked}.`, found.reply.exchange);
    const unread = looks.find(({ doubt }) => doubt);
    if (unread?.doubt) return inconclusive(unread.doubt, unread.reply.exchange);
    const nearest = looks.find(({ reply }) => reply.succeeded && !reply.isHtml) ?? looks[0];
    return fail(`No OpenAPI document with operations is at any of the ${looks.length} places tried.`, {
      exchange: nearest?.reply.exchange,
      seen: nearest?.outcome,
    });
  },
});
