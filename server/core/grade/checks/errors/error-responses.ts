import { fail, operationCheck, pass } from "../../check";
import { isUnknown, UNRESOLVED } from "../../contract/bodies";

export const errorResponses = operationCheck({
  id: "error-responses",
  category: "errors",
  weight: 4,
  readiness: true,
  title: "Errors are documented",
  expected: "Each operation documents a 4xx, `4XX` or `default` response.",
  why: "A caller that does not know how a request can be refused cannot correct it.",
  fix: "Document the 4xx responses that the operation gives, or one `default` response for every error.",
  failing: ["documents no client error", "document no client error"],
  judge(operation) {
    if (isUnknown(operation)) return UNRESOLVED;
    const { responses, node } = operation;
    const statuses = responses.map(({ status }) => status);
    if (statuses.some((status) => status.startsWith("4") || status === "default")) return pass();
    if (statuses.length === 0) return fail("It documents no response at all.");
    return fail(`It documents only ${statuses.join(", ")}: no 4xx or \`default\` response.`, {
      node: node.get("responses"),
    });
  },
});
