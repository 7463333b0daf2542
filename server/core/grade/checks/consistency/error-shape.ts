import type { Operation, Response } from "../../../openapi/model";
import { nonNullShapeOf, once, type Shape } from "../../../openapi/shape";
import { notApplicable, operationCheck, passUnless } from "../../check";
import { bodyShapeOf, errorsOf, successesOf } from "../../contract/bodies";
import { amongPeers, commonest } from "../../contract/prevailing";

function ownMarksOf(shape: Shape): string[] {
  if (shape.properties.size > 0) return [...shape.properties.keys()].map((name) => `an object with \`${name}\``);
  const [type] = shape.types;
  return type === "array" ? ["an array"] : type === "string" ? ["a string"] : [];
}

/** What a client could rely on in a body. Errors that share one property are one family, whatever each adds. */
const marksOf = once((shape: Shape): string[] => {
  const shapes = [shape, ...shape.variants.map(nonNullShapeOf)];
  return shapes.some(({ incomplete }) => incomplete) ? [] : [...new Set(shapes.flatMap(ownMarksOf))];
});

const errorBodiesOf = once((operation: Operation): { response: Response; marks: string[] }[] => {
  const successes = successesOf(operation);
  return errorsOf(operation).flatMap((response) => {
    const shape = successes.includes(response) ? undefined : bodyShapeOf(response.content);
    return shape && marksOf(shape).length > 0 ? [{ response, marks: marksOf(shape) }] : [];
  });
});

const conventionOf = amongPeers((peers) => {
  const bodies = peers.flatMap(errorBodiesOf);
  return { bodies: bodies.length, mark: commonest(bodies.flatMap(({ marks }) => marks)) };
});

export const errorShape = operationCheck({
  id: "error-shape",
  category: "consistency",
  weight: 2,
  title: "Errors share one shape",
  expected: "Every error body has the property that is commonest among the API's errors.",
  why: "One handler should be able to read every error.",
  fix: "Use one error schema everywhere, such as RFC 9457's problem details, and extend it where an error has more to say.",
  failing: ["has an error shaped unlike the rest", "have an error shaped unlike the rest"],
  appliesTo: (operation) => errorBodiesOf(operation).length > 0,
  judge(operation, subject) {
    const { bodies, mark } = conventionOf(operation, subject);
    if (bodies < 2 || mark === undefined) return notApplicable("Fewer than two errors have a schema.");
    return passUnless(
      errorBodiesOf(operation)
        .filter(({ marks }) => !marks.includes(mark))
        .map(({ response: { status, node } }) => ({
          message: `The API's usual error is ${mark}, and the ${status} response is not.`,
          node,
        })),
    );
  },
});
