import { fail, inconclusive, type Judgement, type Outcome, pass, passUnless } from "../../check";
import { noCalls, siteCheck } from "../../live-check";
import type { Call } from "../../site/calls/call";
import { needsKey } from "../../site/calls/sample";
import { isCatchAll, sameAsUnknown } from "../../site/catch-all";
import type { McpServer } from "../../site/mcp";
import type { Reply } from "../../site/reply";
import type { Site } from "../../site/site";

/** One reply that finds the thing is enough. It is missing only when two in a row say so. */
function existence(what: string, replies: Reply[], confirmed = true): Outcome {
  const present = replies.find((reply) => !reply.saysAbsent && !reply.barrier);
  if (present) return pass(undefined, present.exchange);
  const [first, second] = replies as [Reply, Reply?];
  const unheard = replies.find(({ barrier }) => barrier);
  if (unheard || !second)
    return inconclusive(unheard?.barrier ?? `It answered ${first.status} once.`, (unheard ?? first).exchange);
  const seen = first.status === second.status ? `${first.status} twice` : `${first.status} and then ${second.status}`;
  return fail(`${what} answered ${seen}.`, { exchange: second.exchange, seen, confirmed });
}

/** Why a reply shows neither that the operation is there nor that it is missing. */
function excuseFor({ operation, values, listedBy, attempts: [{ reply }] }: Call, { probing, credentialed }: Site) {
  const { status } = reply;
  const ownReply = probing && !sameAsUnknown(reply, probing.unknown);
  if (status === 401 || status === 403)
    return ownReply ? undefined : `A path that does not exist gets the same ${status}.`;
  if (status === 404 || status === 410) {
    if (needsKey(operation) && !credentialed) return "It may be hidden from a caller with no key.";
    if (listedBy) return undefined;
    if (values.size > 0) return "Nothing was found for the values that Assay chose.";
  } else if (status !== 503) return undefined;
  // A readiness check that answers 503 is working.
  const documented = operation.responses.some((response) => response.status === String(status));
  return documented && ownReply ? `It answered with the ${status} that it documents.` : undefined;
}

function operationOutcome(call: Call, site: Site): Outcome {
  const { attempts, listedBy } = call;
  const { doubt, reply } = attempts[0];
  const excuse = doubt ?? excuseFor(call, site);
  if (excuse) return inconclusive(excuse, reply.exchange);
  const replies = attempts.map((attempt) => attempt.reply);
  if (!listedBy || reply.status >= 500) return existence("It is in the contract but", replies);
  // The item may have been deleted between the two calls.
  const again = listedBy.call.attempts[1]?.reply;
  if (reply.saysAbsent && !(again && listedBy.lists(again)))
    return inconclusive("The listed item may have gone since.", reply.exchange);
  return existence(`Asked for an item that ${listedBy.call.operation.label} lists, it`, replies);
}

function mcpOutcomes({ url, declaration, session, listing, missingTools }: McpServer): Outcome[] {
  if (!declaration || !session || declaration.isSse) return [];
  if (!session.revision) {
    const unsure = session.greetings.every((reply) => !reply.saysAbsent) && session.last.status !== 401;
    return unsure ? [] : [existence(`The declared MCP server at ${url}`, session.greetings)];
  }
  const { names, confirmed } = missingTools;
  const exchange = listing?.reply.exchange;
  return [
    passUnless(
      names.map((name) => ({
        message: `The card declares the tool \`${name}\`, which the server does not list.`,
        exchange,
        confirmed,
      })),
    ),
  ];
}

function endpointOutcomes({ endpoints, files }: Site): Outcome[] {
  return endpoints
    .filter(({ open, replies: [first] }) => first && open && !isCatchAll(first, files.unknown))
    .map(({ url, replies }) => existence(`${url} is in the card but`, replies));
}

export const claimsHonesty = siteCheck({
  id: "claims-honesty",
  category: "reliability",
  weight: 5,
  caps: true,
  title: "What is declared exists",
  expected: "No declared operation or endpoint answers 404 or a steady 5xx, and every declared MCP tool is listed.",
  why: "An agent plans with what is declared, and a step that is not there fails the whole plan.",
  fix: "Serve what is declared, or take it out of the contract or the card.",
  failing: ["is declared but does not work", "are declared but do not work"],
  judge(site) {
    const judgements: Judgement[] = [
      ...(site.probing?.calls ?? []).map((call) => ({
        operation: call.operation,
        outcome: operationOutcome(call, site),
      })),
      ...[...endpointOutcomes(site), ...(site.mcp ? mcpOutcomes(site.mcp) : [])].map((outcome) => ({ outcome })),
    ];
    return judgements.length > 0 ? judgements : noCalls(site);
  },
});
