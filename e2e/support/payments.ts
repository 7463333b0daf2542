import { decodePaymentRequiredHeader, encodePaymentSignatureHeader } from "@x402/core/http";

export const posting = (body, headers = {}) => ({
  method: "POST",
  headers: { "content-type": "application/json", ...headers },
  body: JSON.stringify(body),
});

export const termsOf = (response: Response) => decodePaymentRequiredHeader(response.headers.get("payment-required"));

export const paying = (payment) => ({ "payment-signature": encodePaymentSignatureHeader(payment) });
