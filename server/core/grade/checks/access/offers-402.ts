import { arrayOf, objectOf, parseJson, textOf } from "@/lib/json";
import { fail, inconclusive, notApplicable, pass } from "../../check";
import { siteCheck } from "../../live-check";
import type { Reply } from "../../site/reply";

function isX402(value: unknown): boolean {
  return arrayOf(objectOf(value).accepts)
    .map(objectOf)
    .some((way) => [way.scheme, way.network, way.payTo, way.amount ?? way.maxAmountRequired].every(textOf));
}

function isOffer(value: unknown): boolean {
  const { type, id, title, price, checkoutUrl, alternatives } = objectOf(value);
  const priced = typeof price === "number" || textOf(price) || Object.keys(objectOf(price)).length > 0;
  return (
    type === "OFFER" &&
    Boolean(textOf(id) ?? textOf(title)) &&
    Boolean(priced || textOf(checkoutUrl) || arrayOf(alternatives).length)
  );
}

function offerKind({ headers, json }: Reply): string | undefined {
  if (isX402(parseJson(Buffer.from(headers["payment-required"] ?? "", "base64").toString()))) return "an x402 v2 offer";
  if (isX402(json)) return "an x402 v1 offer";
  return isOffer(json) ? "an OFFER" : undefined;
}

export const offers402 = siteCheck({
  id: "offers-402",
  category: "access",
  weight: 2,
  ax: 8,
  title: "Payment is asked for in a form that agents can read",
  expected: "The payment boundary answers 402 with an x402 offer or an `OFFER` body.",
  why: "A structured offer lets an agent pay, or tell its user the price, where a bare 402 is a dead end.",
  fix: 'Answer 402 with a `PAYMENT-REQUIRED` header, or `{"type":"OFFER","id":"…","price":…}`.',
  judge({ offer, replies }) {
    const demands = replies.filter(({ status }) => status === 402);
    const structured = demands.find(offerKind);
    if (structured) return pass(`${structured.asked} answers 402 with ${offerKind(structured)}.`, structured.exchange);
    const reply = demands[0] ?? offer?.reply;
    if (!reply) {
      return offer
        ? inconclusive(`The payment boundary at ${offer.url} is not a GET on this domain.`)
        : notApplicable("No payment boundary is declared or was met.");
    }
    const { obstacle, exchange, asked, status } = reply;
    if (obstacle || status === 401 || status === 403)
      return inconclusive(obstacle ?? `${asked} needs a key.`, exchange);
    const seen =
      status === 402 ? "402 with no structured offer" : `${status}, though the card says that it asks for payment`;
    return fail(`${asked} answered ${seen}.`, { exchange });
  },
});
