import type { ListTraits, Operation } from "../../openapi/model";
import { type Check, type Description, fail, type Outcome, operationCheck } from "../check";
import { hasUnknownInputs, UNRESOLVED } from "./bodies";

interface ListCheck extends Omit<Description, "category" | "readiness"> {
  failing: [one: string, many: string];
  judge(list: ListTraits, operation: Operation): Outcome;
}

/** Judges each operation or tool that returns a collection. */
export const listCheck = ({ judge, ...description }: ListCheck): Check =>
  operationCheck({
    ...description,
    category: "agent-usability",
    readiness: true,
    tools: true,
    appliesTo: (operation) => operation.list !== undefined,
    judge: (operation) => judge(operation.list as ListTraits, operation),
  });

/** Fails for want of an input, unless that could be among those that were not read. Says why this is a list. */
export function lacks(operation: Operation, what: string): Outcome {
  if (hasUnknownInputs(operation)) return UNRESOLVED;
  const path = operation.list?.itemsPath.join(".");
  return fail(`It returns a list${path ? ` in \`${path}\`` : ""}, and ${what}.`);
}
