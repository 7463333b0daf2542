import { isProblem, Problem } from "@/lib/errors";
import type { JsonObject } from "@/lib/json";
import { PRICES } from "@/lib/prices";
import { endpointsFor } from "../services/endpoints";
import { kindOf, offerOf, paymentRequiredOf, type Seller, unpaidText } from "../services/payments/offer";
import { purchase } from "../services/payments/purchase";
import type { Endpoint } from "../services/public-api";
import type { Context } from "../services/use-case";
import { REST_BASE } from "./base";

export const OFFER_PATH = "/offer";

type Headers = Record<string, string>;

const priceOf = ({ useCase }: Endpoint) => PRICES[kindOf(useCase)].micros;

/** The cheapest first. */
export const onSale = (): Endpoint[] => endpointsFor("paying").toSorted((a, b) => priceOf(a) - priceOf(b));

export const offerBody = (
  { useCase, method, path }: Endpoint,
  seller: Seller,
  detail = unpaidText(useCase, seller),
) => ({
  ...offerOf(useCase, seller),
  method,
  url: seller.settings.url + REST_BASE + path,
  code: "payment-required",
  detail,
});

function offerResponse(endpoint: Endpoint, seller: Seller, headers: Headers, refusal?: string): Response {
  const body = offerBody(endpoint, seller, refusal);
  const required = paymentRequiredOf(endpoint.useCase, seller, body.url, body.detail);
  if (required && seller.x402) headers["payment-required"] = seller.x402.encodeRequired(required);
  return Response.json(body, { status: 402, headers });
}

/** The 402 that an operation would answer. A payment that is sent here is never looked at. */
export function quote(request: Request, seller: Seller, headers: Headers): Response {
  const sold = onSale();
  const name = new URL(request.url).searchParams.get("operation");
  const endpoint = name === null ? sold[0] : sold.find(({ useCase }) => useCase.name === name);
  if (endpoint) return offerResponse(endpoint, seller, headers);
  throw new Problem("bad-input", `operation must be ${sold.map(({ useCase }) => useCase.name).join(" or ")}.`);
}

/** For a caller with no key. `respond` reads the request, and answers with what `run` gives. */
export async function answerPayer(
  endpoint: Endpoint,
  request: Request,
  context: Context,
  headers: Headers,
  respond: (run: (input: JsonObject) => Promise<unknown>) => Promise<Response>,
): Promise<Response> {
  const { runtime } = context;
  const { x402 } = runtime;
  const signature = request.headers.get("payment-signature");
  if (!x402 || signature === null) return offerResponse(endpoint, runtime, headers);
  const order = {
    useCase: endpoint.useCase,
    sent: x402.decodeSignature(signature),
    onSettlement(response: Parameters<typeof x402.encodeResponse>[0]) {
      headers["payment-response"] = x402.encodeResponse(response);
    },
  };
  return respond((input) => purchase({ ...order, input }, context)).catch((error) => {
    if (isProblem(error) && error.code === "payment-required")
      return offerResponse(endpoint, runtime, headers, error.message);
    throw error;
  });
}
