import { pass } from "../../check";
import { lacks, listCheck } from "../../contract/lists";

export const listLimit = listCheck({
  id: "list-limit",
  weight: 4,
  title: "Lists can be limited",
  expected: "Each list has a parameter that sets how many items come back.",
  why: "An unbounded list can fill an agent's whole context.",
  fix: "Add a page-size parameter with a maximum: `limit`, or the name that the API's other lists use.",
  failing: ["returns a list that cannot be limited", "return a list that cannot be limited"],
  judge: (list, operation) => (list.limit ? pass() : lacks(operation, "no parameter limits the number of items")),
});
