import { pass } from "../../check";
import { lacks, listCheck } from "../../contract/lists";

export const listFilters = listCheck({
  id: "list-filters",
  weight: 2,
  title: "Lists can be filtered",
  expected: "Each list has a parameter that narrows it, apart from paging, order and format.",
  why: "Without a filter, finding one item means reading them all.",
  fix: "Add query parameters for the properties that callers search by.",
  failing: ["returns a list that cannot be filtered", "return a list that cannot be filtered"],
  judge: (list, operation) =>
    list.filter !== undefined ? pass() : lacks(operation, "no parameter filters or searches the items"),
});
