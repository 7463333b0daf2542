import { isObject } from "@/lib/json";
import type { Media, Operation } from "../../../openapi/model";
import { nonNullShapeOf, once, type Shape } from "../../../openapi/shape";
import { type Fault, notApplicable, operationCheck } from "../../check";
import { bodyShapeOf, isStructured, outcomeOf, successesOf } from "../../contract/bodies";

const MAX_DEPTH = 4;
const LEAST_SHARE_SHOWN = 1 / 3;

/** What an editor fills in by itself shows nothing. */
function isReal(example: unknown, depth = 0): boolean {
  if (typeof example === "string") return !/^(?:string|todo|tbd|example|)$/i.test(example);
  if (typeof example !== "object" || example === null) return example !== undefined && example !== null;
  return depth >= MAX_DEPTH || Object.values(example).some((member) => isReal(member, depth + 1));
}

const hasOwnExample = (shape: Shape) =>
  isReal(shape.keyword("example")) || isReal(shape.keyword("examples")) || isReal(shape.keyword("x-examples"));

const needsNoExample = (shape: Shape) =>
  shape.types[0] === "boolean" || shape.keyword("enum") !== undefined || shape.keyword("const") !== undefined;

/** Whether a schema has an example, or enough of its parts have one for a reader to piece it together. */
function isShown(shape: Shape, depth: number): boolean {
  if (hasOwnExample(shape)) return true;
  const shownWithin = shownAt[depth + 1];
  if (!shownWithin) return false;
  const items = shape.subschema("items");
  if (items) return shownWithin(nonNullShapeOf(items));
  let [shown, wanting] = [0, 0];
  for (const property of shape.properties.values()) {
    const member = nonNullShapeOf(property);
    if (shownWithin(member)) shown++;
    else if (!needsNoExample(member)) wanting++;
  }
  if (shown > 0 && shown / (shown + wanting) >= LEAST_SHARE_SHOWN) return true;
  return shape.variants.some((variant) => shownWithin(nonNullShapeOf(variant)));
}
const shownAt = Array.from({ length: MAX_DEPTH + 1 }, (_, depth) => once((shape: Shape) => isShown(shape, depth)));

function hasExample({ hasExample, node }: Media): boolean {
  if (!hasExample) return false;
  if (node.at("example") !== undefined) return isReal(node.at("example"));
  const examples = node.get("examples").children();
  return (
    examples.length === 0 ||
    examples.some((example) => {
      const value = example.resolve()?.at("value");
      return value === undefined || isReal(value);
    })
  );
}

/** A file, a lone value and an object with no properties leave nothing to show. */
function isWorthShowing(shape: Shape | undefined): boolean {
  if (!shape) return false;
  if (shape.incomplete || shape.properties.size > 0 || shape.variants.length > 0) return true;
  return shape.types[0] === "array" || isObject(shape.keyword("additionalProperties"));
}

function bodiesOf(operation: Operation): { name: string; content: Media[] }[] {
  const answer = successesOf(operation).find(({ content }) => content.some(isStructured));
  return [
    { name: "request body", content: operation.requestBody?.content ?? [] },
    { name: `${answer?.status} response`, content: answer?.content ?? [] },
  ].filter(({ content }) => content.some(hasExample) || isWorthShowing(bodyShapeOf(content)));
}

export const examples = operationCheck({
  id: "examples",
  category: "documentation",
  weight: 2,
  title: "Bodies have examples",
  expected: "The request body and the success each have an example, whole or on at least a third of their properties.",
  why: "One real example shows formats, units and typical values that a schema leaves open.",
  fix: "Add an `example` with realistic values to the body or to its schema.",
  failing: ["has a body with no example", "have a body with no example"],
  judge(operation) {
    const bodies = bodiesOf(operation);
    if (bodies.length === 0) return notApplicable("No operation has a body to show.");
    const faults: Fault[] = [];
    let unknown = false;
    // Azure's documents keep whole exchanges beside the operation.
    for (const { name, content } of operation.node.at("x-ms-examples") ? [] : bodies) {
      const shape = bodyShapeOf(content);
      if (content.some(hasExample) || (shape && shownAt[0]?.(shape))) continue;
      const items = shape?.subschema("items");
      if (shape?.incomplete || (items && nonNullShapeOf(items).incomplete)) unknown = true;
      else {
        const message = `The ${name} has no example, whole or on at least a third of its properties.`;
        faults.push({ message, node: content.find(isStructured)?.node });
      }
    }
    return outcomeOf(faults, unknown);
  },
});
