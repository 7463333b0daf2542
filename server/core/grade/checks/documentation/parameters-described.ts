import { textOf } from "@/lib/json";
import type { Parameter } from "../../../openapi/model";
import { shapeOf } from "../../../openapi/shape";
import { type Fault, operationCheck } from "../../check";
import { outcomeOf } from "../../contract/bodies";
import { quoted, worthForParameter } from "../../contract/prose";

/** HTTP already says what these mean. */
const isStandard = ({ name, in: place }: Parameter) =>
  place === "header" && /^(?:accept(?:-\w+)?|content-(?:type|length)|authorization|user-agent|if-[\w-]+)$/i.test(name);

function faultOf(parameter: Parameter): Fault | "unknown" | undefined {
  const { name, description, schema, node } = parameter;
  if (worthForParameter(description, name) === "informative" || isStandard(parameter)) return undefined;
  const shape = schema && shapeOf(schema);
  const ofSchema = textOf(shape?.keyword("description"));
  if (worthForParameter(ofSchema, name) === "informative") return undefined;
  if (shape?.incomplete) return "unknown";
  const text = description ?? ofSchema;
  if (text === undefined) return { message: `The parameter \`${name}\` has no description.`, node };
  const fault = worthForParameter(text, name) === "placeholder" ? "is a placeholder" : "only restates its name";
  return { message: `The description of \`${name}\`, ${quoted(text)}, ${fault}.`, node };
}

export const parametersDescribed = operationCheck({
  id: "parameters-described",
  category: "documentation",
  weight: 3,
  title: "Parameters are described",
  expected: "Each parameter has a description, its own or its schema's, that says more than its name.",
  why: "A name and a type do not tell a caller which values make sense, or where to get them.",
  fix: "Add a `description` that says what the parameter means and where its value comes from.",
  failing: ["has a parameter that is not described", "have a parameter that is not described"],
  tools: true,
  appliesTo: ({ parameters, unresolved }) => !parameters.every(isStandard) || unresolved.includes("parameters"),
  judge({ parameters, unresolved }) {
    const faults = parameters.map(faultOf);
    return outcomeOf(
      faults.filter((fault) => typeof fault === "object"),
      unresolved.includes("parameters") || faults.includes("unknown"),
    );
  },
});
