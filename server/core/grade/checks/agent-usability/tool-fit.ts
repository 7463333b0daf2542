import type { Operation } from "../../../openapi/model";
import { compareText } from "../../../openapi/node";
import { nonNullShapeOf, once, type Shape } from "../../../openapi/shape";
import { fail, operationCheck, pass } from "../../check";
import { bodyShapeOf, hasUnknownInputs, UNRESOLVED } from "../../contract/bodies";

const MAX_FIELDS = 100;
const MAX_LEVELS = 5;
const MAX_WRAPPERS = 64;

interface Field {
  name: string;
  shape: Shape | undefined;
}

/** The fields that a caller may send one level down, through arrays and alternatives, each name once. */
const fieldsOf = once((outer: Shape): Field[] => {
  const fields = new Map<string, Shape>();
  const shapes = new Set([outer]);
  for (const shape of shapes) {
    for (const [name, schema] of shape.properties) {
      const member = nonNullShapeOf(schema);
      if (!fields.has(name) && member.keyword("readOnly") !== true) fields.set(name, member);
    }
    if (shapes.size > MAX_WRAPPERS) continue;
    const items = shape.subschema("items");
    for (const inner of items ? [items] : shape.variants) shapes.add(nonNullShapeOf(inner));
  }
  return [...fields].map(([name, shape]) => ({ name, shape }));
});

function inputsOf({ parameters, requestBody }: Operation): Field[] {
  const body = bodyShapeOf(requestBody?.content ?? []);
  const own = parameters.map(({ name, schema }): Field => ({ name, shape: schema && nonNullShapeOf(schema) }));
  return body ? own.concat(fieldsOf(body)) : own;
}

/** Counts a level at a time, so the work is bounded and the answer does not depend on the order of keys. */
function misfitOf(inputs: Field[]): string | undefined {
  let level = inputs;
  let total = inputs.length;
  for (let depth = 1; level.length > 0; depth++) {
    if (total > MAX_FIELDS) return `Its input has more than ${MAX_FIELDS} fields, counting nested ones.`;
    if (depth > MAX_LEVELS) {
      const [deepest] = level.map(({ name }) => name).sort(compareText);
      return `Its input nests more than ${MAX_LEVELS} levels deep, as at \`${deepest}\`.`;
    }
    const next: Field[] = [];
    for (const { name, shape } of level) {
      for (const field of shape && !shape.isScalar ? fieldsOf(shape) : []) {
        if (total > MAX_FIELDS) break;
        total++;
        next.push({ name: `${name}.${field.name}`, shape: field.shape });
      }
    }
    level = next;
  }
  return undefined;
}

export const toolFit = operationCheck({
  id: "tool-fit",
  category: "agent-usability",
  weight: 1,
  title: "Inputs fit a tool",
  expected: `An input has at most ${MAX_FIELDS} writable fields, nested at most ${MAX_LEVELS} levels deep.`,
  why: "A tool's whole input schema is sent with every prompt, and models fill large or deep ones less reliably.",
  fix: "Split the operation, refer to related objects by id, and mark what the server sets as `readOnly`.",
  failing: ["has an input too large for a tool", "have an input too large for a tool"],
  tools: true,
  appliesTo: ({ parameters, requestBody }) => parameters.length > 0 || requestBody !== undefined,
  judge(operation) {
    const misfit = misfitOf(inputsOf(operation));
    if (misfit) return fail(misfit, { node: operation.requestBody?.node });
    return hasUnknownInputs(operation) ? UNRESOLVED : pass();
  },
});
