import { operationCheck } from "../../check";
import { outcomeOf, typingOf } from "../../contract/bodies";

export const typedParameters = operationCheck({
  id: "typed-parameters",
  category: "schemas",
  weight: 1,
  title: "Parameters have types",
  expected: "Each parameter has a schema that gives its type or its values.",
  why: "A caller that must guess between a number, a string and a list sends requests that are refused.",
  fix: "Give the parameter a `schema` with a `type`.",
  failing: ["has a parameter with no type", "have a parameter with no type"],
  tools: true,
  appliesTo: ({ parameters, unresolved }) => parameters.length > 0 || unresolved.includes("parameters"),
  judge: ({ parameters, unresolved }) =>
    outcomeOf(
      parameters
        .filter(({ schema }) => typingOf(schema) === "untyped")
        .map(({ name, node }) => ({ message: `The parameter \`${name}\` has no type.`, node })),
      unresolved.includes("parameters") || parameters.some(({ schema }) => typingOf(schema) === "unknown"),
    ),
});
