import { STATUS_CODES } from "node:http";
import type { ProblemCode } from "@/lib/errors";

const NEXT_STEPS: Record<ProblemCode, (ownUrl: string) => string> = {
  "bad-input": (url) =>
    `Correct what the detail names and send the request again. Each field is described at ${url}/openapi.json.`,
  unauthenticated: (url) => `Create an API key at ${url}/dashboard/keys, and send it as "Authorization: Bearer <key>".`,
  "payment-required": (url) => `Pay or sign up, in one of the ways that ${url}/api/v1/offer names.`,
  forbidden: () => "Do not retry as you are: use a key or an account that may do this.",
  "over-quota": () => "Stay within the limit that the detail names, or ask the workspace's owner to change the plan.",
  "over-budget": (url) =>
    `Do not retry yet: an owner can make room at ${url}/dashboard/billing, or for a key at ${url}/dashboard/keys.`,
  "over-max-charge": () => "Nothing was run or charged. Send a higher maxChargeUsd to accept the price.",
  "not-found": () => "Check the id or the path; a list gives the ids that exist.",
  conflict: () => "Read the current state, and send a request that agrees with it.",
  "too-large": () => "Send less, or give a large document by its address.",
  "refused-address": () => "Give a public address. A private one must be allowed by the server's operator.",
  "not-a-contract": () => "Give a Swagger 2.0 or OpenAPI 3 document, as JSON or YAML.",
  "rate-limited": () => "Wait for as many seconds as Retry-After says, then send the same request.",
  unreachable: () => "Check that the address is right and is up, then try again.",
  unavailable: () => "Try again shortly.",
};

export const nextStepFor = (code: ProblemCode, ownUrl: string): string => NEXT_STEPS[code](ownUrl);

/** RFC 9457, with a stable `code` and the `next` step. */
export const problemBody = (
  { status, code, message }: { status: number; code: ProblemCode; message: string },
  ownUrl: string,
) => ({
  type: "about:blank",
  title: STATUS_CODES[status],
  status,
  detail: message,
  code,
  next: nextStepFor(code, ownUrl),
});
