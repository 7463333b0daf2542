import { offerOf, type Seller } from "../services/payments/offer";
import { REST_BASE } from "./base";
import { OFFER_PATH, offerBody, onSale } from "./offer";

const text = (description: string) => ({ type: "string", description });
const all = (properties: object) => ({ type: "object", required: Object.keys(properties), properties });

const OFFER = all({
  type: { type: "string", const: "OFFER" },
  id: text("The operation that is offered."),
  title: { type: "string" },
  price: all({ amount: { type: "number" }, currency: { type: "string" }, per: { type: "string" } }),
  alternatives: {
    type: "array",
    description: "The ways to pay or sign up that this server has.",
    items: {
      type: "object",
      required: ["id", "description"],
      properties: { id: { type: "string" }, description: { type: "string" }, url: { type: "string" } },
    },
  },
  method: { type: "string" },
  url: text("Where the operation is called."),
  code: { type: "string", const: "payment-required" },
  detail: text("One sentence that says why payment is asked for."),
});

export const OFFER_RESPONSE = { "402": { $ref: "#/components/responses/Offer" } };

/** What our OpenAPI document says of payment. */
export function offerContract(seller: Seller) {
  const sold = onSale();
  const names = sold.map(({ useCase }) => useCase.name);
  const required = { description: "The x402 version 2 terms, as base64 JSON.", schema: { type: "string" } };
  return {
    response: {
      description: "An offer: the price of one run, and the ways to pay for it or sign up. Nothing was charged.",
      headers: seller.x402 && { "PAYMENT-REQUIRED": required },
      content: { "application/json": { schema: OFFER, example: sold[0] && offerBody(sold[0], seller) } },
    },
    schemes: seller.x402 && {
      x402: {
        type: "apiKey",
        in: "header",
        name: "PAYMENT-SIGNATURE",
        description: "An x402 version 2 payment for one run, on the terms of the 402 that a call with no key gets.",
      },
    },
    quote: {
      operationId: "getOffer",
      tags: ["No key needed"],
      summary: "Quotes the price of paid work, with the 402 that the work itself answers to a caller with no key.",
      security: [{}],
      parameters: [
        {
          name: "operation",
          in: "query",
          description: "Which paid operation to quote the price of.",
          schema: { type: "string", enum: names, default: names[0] },
        },
      ],
      responses: {
        ...OFFER_RESPONSE,
        "429": { $ref: "#/components/responses/TooManyRequests" },
        default: { $ref: "#/components/responses/Problem" },
      },
    },
  };
}

/** The same for the capability card. */
export const monetization = (seller: Seller) => ({
  offers: onSale().map(({ useCase }) => offerOf(useCase, seller)),
  probe: { method: "GET", url: seller.settings.url + REST_BASE + OFFER_PATH },
});

/** And for llms.txt. */
export function offerText({ settings, x402 }: Seller): string {
  const sold = onSale().map(({ method, path, tool }) => `\`${method} ${REST_BASE}${path}\` (${tool})`);
  const ways = x402
    ? "One run can be paid for with x402 version 2, with no account, over REST or MCP."
    : "This server takes no x402 payments, so they need a key.";
  return `${sold.join(" and ")} are paid work, and answer a caller who has no key with a 402 offer. ${ways} \`GET ${settings.url}${REST_BASE}${OFFER_PATH}\` quotes the offer, also with a 402.`;
}
