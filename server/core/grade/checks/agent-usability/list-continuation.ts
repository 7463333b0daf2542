import { pass } from "../../check";
import { bodyShapeOf, successesOf, UNRESOLVED } from "../../contract/bodies";
import { lacks, listCheck } from "../../contract/lists";

export const listContinuation = listCheck({
  id: "list-continuation",
  weight: 3,
  title: "Lists can be continued",
  expected: "Each list gives a summary or a way on: a cursor, page, total, next link, result handle or `Link` header.",
  why: "A caller must be able to tell a whole list from its first page, and to get the rest.",
  fix: "Return a `next` cursor or link, or a `total`, and accept the parameter that moves on.",
  failing: ["returns a list with no way on", "return a list with no way on"],
  judge(list, operation) {
    if (list.continuation !== undefined) return pass();
    if (successesOf(operation).some(({ content }) => bodyShapeOf(content)?.incomplete)) return UNRESOLVED;
    return lacks(operation, "documents no cursor, page, offset, total, next link or `Link` header");
  },
});
