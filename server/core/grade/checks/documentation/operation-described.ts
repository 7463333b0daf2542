import { fail, operationCheck, pass } from "../../check";
import { isUnknown, UNRESOLVED } from "../../contract/bodies";
import { quoted, worthForOperation } from "../../contract/prose";

export const operationDescribed = operationCheck({
  id: "operation-described",
  category: "documentation",
  weight: 4,
  title: "Operations are described",
  expected: "Each operation has a summary or a description that says more than its name.",
  why: "An agent chooses among operations by their descriptions.",
  fix: "Add a `description` that says what the operation does, when to use it and what it returns.",
  failing: ["is not described", "are not described"],
  tools: true,
  judge(operation) {
    if (isUnknown(operation)) return UNRESOLVED;
    const { summary, description, path } = operation;
    const worth = (text: string | undefined) => worthForOperation(text, path);
    if (worth(description) === "informative" || worth(summary) === "informative") return pass();
    const text = description ?? summary;
    if (text === undefined) return fail("It has no summary and no description.");
    const fault = worth(text) === "placeholder" ? "is a placeholder" : "only restates its name";
    return fail(`Its ${description === undefined ? "summary" : "description"}, ${quoted(text)}, ${fault}.`);
  },
});
