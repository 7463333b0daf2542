import type { Operation, Parameter } from "../../../openapi/model";
import { shapeOf } from "../../../openapi/shape";
import type { Inquiry } from "../inquiry";
import type { Reply } from "../reply";
import { type Arguments, documentedValue, isNumeric, requiredOf, unusedValue } from "./arguments";
import { type Base, baseOf, type Whereabouts } from "./base-url";
import { probe } from "./caller";
import { prepare } from "./request";

/** A request that is wrong on purpose, to see how the API says so. */
export interface BadRequest {
  /** Undefined for a path that does not exist. */
  operation: Operation | undefined;
  base: Base | undefined;
  /** "an id that does not exist" */
  mistake: string;
  reply: Reply;
}

type Mistake = (operation: Operation) => { parameter: Parameter; value: unknown; text: string } | undefined;

const isConstrained = (parameter: Parameter) =>
  isNumeric(parameter) || (parameter.schema !== undefined && Array.isArray(shapeOf(parameter.schema).keyword("enum")));

const MISTAKES: Mistake[] = [
  ({ parameters }) => {
    const parameter = parameters.findLast((it) => it.in === "path");
    return parameter && { parameter, value: unusedValue(parameter), text: "an id that does not exist" };
  },
  ({ parameters }) => {
    const parameter = parameters.find((it) => it.in === "query" && isConstrained(it));
    return parameter && { parameter, value: "assay-invalid", text: `an invalid \`${parameter.name}\`` };
  },
];

/** One request for each kind of mistake, to the first operation on which it can be made. */
export function sendBadRequests(inquiry: Inquiry, operations: Operation[], place: Whereabouts): BadRequest[] {
  return MISTAKES.flatMap((mistakeFor, index) => {
    for (const operation of operations) {
      const mistake = mistakeFor(operation);
      if (!mistake) continue;
      const values: Arguments = new Map(requiredOf(operation).map((it) => [it, documentedValue(it)]));
      values.set(mistake.parameter, mistake.value);
      const base = baseOf(operation, place);
      const prepared = [...values.values()].includes(undefined) ? undefined : prepare(operation, base.url, values);
      if (!prepared) continue;
      const reply = inquiry.ask(probe(`bad request ${index + 1} ${operation.label}`, prepared, base.url));
      return { operation, base, mistake: mistake.text, reply };
    }
    return [];
  });
}
