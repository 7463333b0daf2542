import { notApplicable, pass } from "../../check";
import { resourceShapeOf } from "../../contract/bodies";
import { lacks, listCheck } from "../../contract/lists";

export const fieldSelection = listCheck({
  id: "field-selection",
  weight: 1,
  title: "Fields can be chosen",
  expected: "Each list has a parameter that chooses which fields come back, such as `fields` or `$select`.",
  why: "An agent that needs two fields of each item should not have to read fifty.",
  fix: "Add a `fields` parameter that takes the names of the properties to return.",
  failing: ["returns a list whose fields cannot be chosen", "return a list whose fields cannot be chosen"],
  judge(list, operation) {
    if (list.fields !== undefined) return pass();
    const type = resourceShapeOf(operation)?.types[0];
    if (type !== undefined && type !== "object") return notApplicable("The listed items have no fields.");
    return lacks(operation, "no parameter chooses which fields come back");
  },
});
