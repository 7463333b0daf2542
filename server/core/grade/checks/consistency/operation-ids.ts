import type { Operation } from "../../../openapi/model";
import { fail, operationCheck, pass } from "../../check";
import { isUnknown, UNRESOLVED } from "../../contract/bodies";
import { amongPeers } from "../../contract/prevailing";

const holdersOfIds = amongPeers((peers) => {
  const holders = new Map<string | undefined, Operation[]>();
  for (const operation of peers) {
    const earlier = holders.get(operation.operationId);
    if (earlier) earlier.push(operation);
    else holders.set(operation.operationId, [operation]);
  }
  return holders;
});

export const operationIds = operationCheck({
  id: "operation-ids",
  category: "consistency",
  weight: 3,
  title: "Operations have unique ids",
  expected: "Each operation has an `operationId` that no other has.",
  why: "The id becomes the name of a tool or of a client's method. Without one, each generator invents its own.",
  fix: "Give the operation a unique `operationId`, such as `listPets`.",
  failing: ["has no unique id", "have no unique id"],
  tools: true,
  judge(operation, subject) {
    if (isUnknown(operation)) return UNRESOLVED;
    const { operationId, node } = operation;
    if (operationId === undefined) return fail("It has no `operationId`.");
    const other = holdersOfIds(operation, subject)
      .get(operationId)
      ?.find((holder) => holder !== operation);
    if (!other) return pass();
    return fail(`Its id, \`${operationId}\`, is also that of ${other.label}.`, { node: node.get("operationId") });
  },
});
