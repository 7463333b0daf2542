import { inputsOf, movesOn, type Role } from "../../../openapi/list/controls";
import type { Operation } from "../../../openapi/model";
import { once } from "../../../openapi/shape";
import { keyOf } from "../../../openapi/words";
import { type Fault, notApplicable, operationCheck } from "../../check";
import { hasUnknownInputs, outcomeOf, UNRESOLVED } from "../../contract/bodies";
import { amongPeers, commonest } from "../../contract/prevailing";

const MEANS: Partial<Record<Role, string>> = { page: "page number", offset: "offset", cursor: "cursor" };

const pagingOf = once((operation: Operation) => {
  const inputs = operation.list ? inputsOf(operation) : [];
  return { sizes: inputs.filter(({ role }) => role === "limit"), steps: inputs.filter(movesOn) };
});

/** A limit alone, as on a forecast or on suggestions, only cuts a list short. */
const isPaged = (operation: Operation) => operation.list !== undefined && pagingOf(operation).steps.length > 0;

const conventionOf = amongPeers((peers) => {
  const lists = peers.filter(isPaged).map(pagingOf);
  return {
    lists: lists.length,
    size: commonest(lists.flatMap(({ sizes }) => sizes.map(({ name }) => name))),
    step: commonest(lists.flatMap(({ steps }) => [...new Set(steps.map(({ role }) => role))])),
  };
});

export const paginationStyle = operationCheck({
  id: "pagination-style",
  category: "consistency",
  weight: 1,
  title: "Lists are paged one way",
  expected: "Paged lists share one name for the page size, and one means of moving on: cursor, page number or offset.",
  why: "One paging loop should work for every list.",
  fix: "Accept the paging parameters that the API's other lists use.",
  failing: ["is paged unlike the other lists", "are paged unlike the other lists"],
  tools: true,
  appliesTo: isPaged,
  judge(operation, subject) {
    const { lists, size, step } = conventionOf(operation, subject);
    if (lists < 2) return notApplicable("Fewer than two lists are paged.");
    if (hasUnknownInputs(operation)) return UNRESOLVED;
    const { sizes, steps } = pagingOf(operation);
    const faults: Fault[] = [];
    if (size && sizes[0] && !sizes.some(({ name }) => keyOf(name) === keyOf(size))) {
      const { name, node } = sizes[0];
      faults.push({ message: `Its page size is \`${name}\`, where other lists take \`${size}\`.`, node });
    }
    if (step && steps[0] && !steps.some(({ role }) => role === step)) {
      const { name, role, node } = steps[0];
      faults.push({ message: `It pages by ${MEANS[role]} (\`${name}\`), and other lists by ${MEANS[step]}.`, node });
    }
    return outcomeOf(faults, false);
  },
});
