import type { Operation } from "../../../openapi/model";
import { type Check, fail, notApplicable, type Outcome, pass, type Subject } from "../../check";

const HEADER = /rate-?limit|^retry-after$/;
// A header's name or the status, not just the words: "we may rate-limit you" gives a client nothing to act on.
const IN_PROSE =
  /\bx-rate-?limit-|\bratelimit-(?:limit|remaining|reset|policy)\b|\bretry-after\b|\b429\b.{0,80}(?:too many|rate|limit)|(?:too many|rate.?limit).{0,120}\b429\b/i;

const documents = ({ responses }: Operation) =>
  responses.some(({ status, headers }) => status === "429" || headers.some((name) => HEADER.test(name)));

function judge({ contract, site }: Subject): Outcome {
  const signalling = site?.replies.find(
    ({ status, headers }) => status === 429 || Object.keys(headers).some((name) => HEADER.test(name)),
  );
  if (signalling) return pass(`${signalling.asked} sends rate-limit signals.`, signalling.exchange);
  if (!contract?.operations.length) return notApplicable("There are no HTTP operations.");
  const documenting = contract.operations.find(documents);
  if (documenting) return pass(`${documenting.label} documents 429 or rate-limit headers.`);
  if (IN_PROSE.test(contract.root.get("info").text("description") ?? ""))
    return pass("The API's description explains its rate limits.");
  return fail(`No operation documents 429 or a rate-limit header${site ? ", and none was sent" : ""}.`, {
    node: contract.root.get("paths"),
  });
}

export const rateLimitSignals: Check = {
  id: "rate-limit-signals",
  category: "errors",
  weight: 1,
  live: false,
  title: "Rate limits are signalled",
  expected: "429 or rate-limit headers are documented or sent.",
  why: "An agent that cannot see a limit retries straight into it.",
  fix: "Document a 429 response with `Retry-After`, and send `RateLimit` headers.",
  run: (subject) => [{ outcome: judge(subject) }],
};
