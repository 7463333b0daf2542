import type { Operation } from "../../../openapi/model";
import { segmentsOf } from "../../../openapi/words";
import { fail, notApplicable, pass } from "../../check";
import { siteCheck } from "../../live-check";

const DESCRIBING_PATH =
  /^\/?$|\/\.well-known\/|\/(?:openapi|swagger|api-?docs|api-catalog|llms|schemas?|spec|capabilit(?:y|ies)|discover(?:y)?|describe|manifest|\$?meta(?:data)?|endpoints|routes)(?:\.\w+)?\/?$/i;

export const describesTheApi = ({ method, path }: Operation): boolean =>
  (method === "GET" || method === "OPTIONS") && !path.includes("{") && DESCRIBING_PATH.test(path);

export const capabilityDiscovery = siteCheck({
  id: "capability-discovery",
  category: "discovery",
  weight: 1,
  readiness: true,
  title: "Describes itself at an operation",
  expected: "One of the API's operations returns its contract, its schema or its capabilities.",
  why: "An agent that holds only the API's tools can ask what else is possible.",
  fix: "Declare an operation that returns the contract or a list of capabilities, such as `GET /openapi.json`.",
  judge({ contract, mcp, probing, agent }) {
    if (mcp?.listing?.tools?.length) return pass("The MCP server lists its tools.", mcp.listing.reply.exchange);
    if (!contract) return notApplicable("There are no operations.");
    const absent = (operation: Operation) =>
      probing?.calls.some(
        (call) => call.operation === operation && call.attempts.every(({ reply }) => reply.saysAbsent),
      );
    // A root that only says hello describes nothing.
    const leadsOn = (root: Operation) => {
      const reply = probing?.calls.find((call) => call.operation === root)?.attempts[0].reply ?? agent;
      if (!reply.succeeded) return true;
      const namesIt = ({ path }: Operation) => segmentsOf(path).some((it) => it.length > 2 && reply.head.includes(it));
      return !reply.isHtml && (/openapi|swagger|docs/i.test(reply.head) || contract.operations.some(namesIt));
    };
    const describing = contract.operations.find(
      (operation) => describesTheApi(operation) && !absent(operation) && (operation.path !== "/" || leadsOn(operation)),
    );
    if (describing) return pass(`${describing.label} describes the API.`);
    return fail("No working operation returns the API's contract or capabilities.", {
      node: contract.root.get("paths"),
    });
  },
});
