import { isObject, objectOf } from "@/lib/json";
import type { Media, Operation } from "../../../openapi/model";
import type { Node } from "../../../openapi/node";
import { nonNullShapeOf, once, type Shape } from "../../../openapi/shape";
import { type Fault, notApplicable, operationCheck, pass } from "../../check";
import { bodyShapeOf, isStructured, outcomeOf, successesOf } from "../../contract/bodies";

const MAX_DEPTH = 4;
const PARTS_PER_EXAMPLE = 3;

/** What an editor fills in by itself shows nothing. */
function isReal(example: unknown, depth = 0): boolean {
  if (typeof example === "string") return !/^(?:string|todo|tbd|example|)$/i.test(example);
  if (typeof example !== "object" || example === null) return example !== undefined && example !== null;
  return depth >= MAX_DEPTH || Object.values(example).some((member) => isReal(member, depth + 1));
}

const hasOwnExample = (shape: Shape) =>
  isReal(shape.keyword("example")) || isReal(shape.keyword("examples")) || isReal(shape.keyword("x-examples"));

const needsNoExample = (shape: Shape) =>
  shape.types[0] === "boolean" ||
  shape.keyword("format") === "binary" ||
  shape.keyword("enum") !== undefined ||
  shape.keyword("const") !== undefined;

/** What one level of a schema shows, apart from the objects and arrays within it that have no example of their own. */
const levelOf = once((shape: Shape) => {
  const level = { shown: 0, wanting: 0, nested: [] as Shape[], alternatives: shape.variants.map(nonNullShapeOf) };
  const items = shape.subschema("items");
  for (const part of items ? [items] : shape.properties.values()) {
    const member = nonNullShapeOf(part);
    if (hasOwnExample(member)) level.shown++;
    else if (!member.isScalar) level.nested.push(member);
    else if (!needsNoExample(member)) level.wanting++;
  }
  return { ...level, shownAtDepth: [] as boolean[] };
});

/** Whether enough parts of a schema have examples for a reader to piece one together. */
function isShownInParts(shape: Shape, depth = 0): boolean {
  if (depth >= MAX_DEPTH || shape.isScalar) return false;
  const { shown, wanting, nested, alternatives, shownAtDepth } = levelOf(shape);
  const needed = Math.max(1, (shown + wanting + nested.length) / PARTS_PER_EXAMPLE) - shown;
  shownAtDepth[depth] ??=
    needed <= 0 ||
    (needed <= nested.length && nested.filter((member) => isShownInParts(member, depth + 1)).length >= needed) ||
    alternatives.some((variant) => hasOwnExample(variant) || isShownInParts(variant, depth + 1));
  return shownAtDepth[depth];
}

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

/** A file, a lone value and an object of flags leave nothing to show. */
function isWorthShowing(shape: Shape | undefined): boolean {
  if (!shape) return false;
  if (shape.incomplete || shape.variants.length > 0) return true;
  for (const property of shape.properties.values()) if (!needsNoExample(nonNullShapeOf(property))) return true;
  return shape.types[0] === "array" || isObject(shape.keyword("additionalProperties"));
}

/** Extensions such as `x-ms-examples` keep a whole request and its reply beside the operation. */
const showsExchange = ({ node }: { node: Node }) =>
  Object.keys(objectOf(node.value)).some((key) => /^x-.*examples?$/.test(key) && isReal(node.at(key)));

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
  weight: 3,
  title: "Bodies have examples",
  expected: "The request body and the success each have an example, whole or on at least a third of their properties.",
  why: "One real example shows formats, units and typical values that a schema leaves open.",
  fix: "Add an `example` with realistic values to the body or to its schema.",
  failing: ["has a body with no example", "have a body with no example"],
  judge(operation) {
    const bodies = bodiesOf(operation);
    if (bodies.length === 0) return notApplicable("No operation has a body to show.");
    if ([operation, ...successesOf(operation)].some(showsExchange)) return pass();
    const faults: Fault[] = [];
    let unknown = false;
    for (const { name, content } of bodies) {
      const shape = bodyShapeOf(content);
      if (content.some(hasExample) || (shape && (hasOwnExample(shape) || isShownInParts(shape)))) continue;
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
