import { isJsonType } from "../../openapi/media-type";
import type { Media, Operation, Response } from "../../openapi/model";
import type { Node } from "../../openapi/node";
import { nonNullShapeOf, once, type Shape, shapeOf } from "../../openapi/shape";
import { isSuccess } from "../../openapi/status";
import { type Fault, inconclusive, type Outcome, passUnless } from "../check";

/** A format with fields, which a schema can describe; a file, an image or plain text needs none. */
export const isStructured = ({ type }: Media): boolean =>
  isJsonType(type) || /^\*\/\*$|^(?:application|text)\/xml$|form-urlencoded$|form-data$/.test(type);

export const schemaOf = (media: Media): Node | undefined => media.schema ?? media.itemSchema;

/** The body's schema in its most telling format. */
export function bodyShapeOf(content: Media[]): Shape | undefined {
  const media =
    content.find((one) => schemaOf(one) && isJsonType(one.type)) ??
    content.find((one) => schemaOf(one) && isStructured(one));
  const schema = media && schemaOf(media);
  return schema && nonNullShapeOf(schema);
}

/** `unknown` lies behind a reference that did not resolve. */
export type Typing = "typed" | "untyped" | "unknown";

/** No type is the right way to write a value that is meant to be anything. */
const ANYTHING = /\b(?:any|arbitrary) (?:valid )?(?:json|value|type)\b/i;

function bestOf(typings: Typing[]): Typing {
  if (typings.includes("typed")) return "typed";
  return typings.includes("unknown") ? "unknown" : "untyped";
}

function typingOfShape(shape: Shape, isVariant = false): Typing {
  if (shape.types.length > 0 || ["type", "enum", "const"].some((name) => shape.keyword(name) !== undefined)) {
    return "typed";
  }
  if (shape.incomplete) return "unknown";
  if (ANYTHING.test(String(shape.keyword("description")))) return "typed";
  if (shape.variants.length === 0) return "untyped";
  return isVariant ? "typed" : typingOfVariants(shape);
}

const typingOfVariants = once((shape: Shape) =>
  bestOf(shape.variants.map((variant) => typingOfShape(shapeOf(variant), true))),
);

export const typingOf = (schema: Node | undefined): Typing => (schema ? typingOfShape(shapeOf(schema)) : "untyped");

/** One typed format is enough: the others carry the same data. */
export const typingOfContent = (content: Media[]): Typing => bestOf(content.map((media) => typingOf(schemaOf(media))));

/** Says what a body lacks, and where; for content that is `untyped`. */
export function untypedBody(owner: string, content: Media[], node: Node): Fault {
  const media = content.find(isStructured) ?? content[0];
  if (!media) return { message: `${owner} does not describe its body.`, node };
  return media.schema
    ? { message: `${owner} has a schema for ${media.type} that gives no type.`, node: media.schema }
    : { message: `${owner} has no schema for ${media.type}.`, node: media.node };
}

/** `default` stands for success too when no success is listed. */
export const successesOf = ({ responses }: Operation): Response[] =>
  responses.some(isSuccess) ? responses.filter(isSuccess) : responses.filter(({ status }) => status === "default");

export const errorsOf = ({ responses }: Operation): Response[] =>
  responses.filter(({ status }) => status === "default" || /^[45]/.test(status));

/** The schema of each item of a list, or else of the whole answer. */
export function resourceShapeOf(operation: Operation): Shape | undefined {
  let shape = bodyShapeOf(successesOf(operation)[0]?.content ?? []);
  for (const name of operation.list?.itemsPath ?? []) {
    const member = shape?.properties.get(name);
    shape = member && nonNullShapeOf(member);
  }
  const items = shape?.subschema("items");
  return items ? nonNullShapeOf(items) : shape;
}

export const UNRESOLVED = inconclusive("Part of the operation lies behind a reference that did not resolve.");

/** A fault that was seen stands, whatever else could not be. */
export const outcomeOf = (faults: Fault[], partlyUnknown: boolean): Outcome =>
  faults.length === 0 && partlyUnknown ? UNRESOLVED : passUnless(faults);

/** The whole operation is a reference that did not resolve. */
export const isUnknown = ({ node }: Operation): boolean => node.reference !== undefined;

/** Whether it may take inputs that could not be read. */
export const hasUnknownInputs = ({ unresolved, requestBody }: Operation): boolean =>
  unresolved.length > 0 || (bodyShapeOf(requestBody?.content ?? [])?.incomplete ?? false);
