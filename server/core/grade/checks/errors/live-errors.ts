import { isJsonType } from "../../../openapi/media-type";
import { fail, inconclusive, notApplicable, type Outcome, pass } from "../../check";
import { noCalls, siteCheck } from "../../live-check";
import type { Reply } from "../../site/reply";

const isMachineReadable = (reply: Reply) =>
  isJsonType(reply.type)
    ? typeof reply.json === "object" && Object.keys(reply.json ?? {}).length > 0
    : reply.type.endsWith("xml") && reply.size > 0 && !reply.isHtml;

function judge(mistake: string, reply: Reply): Outcome {
  const { exchange, status, obstacle } = reply;
  if (obstacle) return inconclusive(obstacle, exchange);
  if (status >= 400 && status < 500 && isMachineReadable(reply))
    return pass("Bad requests get machine-readable errors.", exchange);
  if ([401, 403].includes(status)) return inconclusive("Seeing its errors takes credentials.", exchange);
  if (status > 500 || (status >= 300 && status < 400)) return inconclusive(`It answered ${status}.`, exchange);
  const isBlank = reply.size === 0 || (isJsonType(reply.type) && !isMachineReadable(reply));
  const seen = `${status} with ${isBlank ? "a body that says nothing" : reply.type || "no content type"}`;
  return fail(`A request with ${mistake} got ${seen}.`, {
    exchange,
    expected: "a 4xx with a JSON body that says what is wrong",
    seen,
  });
}

export const liveErrors = siteCheck({
  id: "live-errors",
  category: "errors",
  weight: 3,
  title: "Bad requests get errors that a program can read",
  expected: "A bad request gets a 4xx with a machine-readable body.",
  why: "An agent mends its own call only if the error says what was wrong with it.",
  fix: "Answer bad requests with a 4xx and a JSON body, such as `application/problem+json`.",
  judge(site) {
    const { probing } = site;
    if (!probing) return notApplicable("There is no OpenAPI contract whose operations could be called.");
    if (probing.notFoundAt) return noCalls(site);
    // Ignoring a bad value, or having a record for any id, is lenient and not wrong.
    const judgements = probing.badRequests
      .filter(({ reply }) => !reply.succeeded)
      .map(({ operation, mistake, reply }) => ({ operation, outcome: judge(mistake, reply) }));
    return judgements.length > 0 ? judgements : judge("a path that does not exist", probing.unknown);
  },
});
