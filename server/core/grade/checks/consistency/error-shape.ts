import type { Operation } from "../../../openapi/model";
import { nonNullShapeOf, once, type Shape } from "../../../openapi/shape";
import { notApplicable, operationCheck, passUnless } from "../../check";
import { bodyShapeOf, errorsOf, successesOf } from "../../contract/bodies";
import { amongPeers, commonest } from "../../contract/prevailing";
import { named } from "../../contract/prose";

interface Form {
  /** The names of its properties, or its type when it is not an object. */
  marks: Set<string>;
  key: string;
  inWords: string;
}

const BARE_FORMS = new Map([
  ["array", "an array"],
  ["string", "a string"],
]);

const formOf = once((shape: Shape): Form | undefined => {
  const shapes = [shape, ...shape.variants.map(nonNullShapeOf)];
  const names = [...new Set(shapes.flatMap(({ properties }) => [...properties.keys()]))].sort();
  const bare = BARE_FORMS.get(shape.types[0] ?? "");
  // OAuth prescribes the errors of its endpoints.
  if (shapes.some(({ incomplete }) => incomplete) || names.includes("error_description")) return undefined;
  if (bare) return { marks: new Set([bare]), key: bare, inWords: bare };
  if (names.length === 0) return undefined;
  return { marks: new Set(names), key: JSON.stringify(names), inWords: `an object with ${named(names)}` };
});

const errorBodiesOf = once((operation: Operation) =>
  errorsOf(operation).flatMap((response) => {
    // A lone `default` is the success, and a 503 often repeats it as a health report.
    const isError = response.status !== "503" && !successesOf(operation).includes(response);
    const shape = isError ? bodyShapeOf(response.content) : undefined;
    const form = shape && formOf(shape);
    return form ? [{ response, form }] : [];
  }),
);

const usualFormOf = amongPeers((peers) => {
  const forms = peers.flatMap(errorBodiesOf).map(({ form }) => form);
  const usual = commonest(forms.map(({ key }) => key));
  return forms.length < 2 ? undefined : forms.find(({ key }) => key === usual);
});

/** Errors that share a property are one family, whatever each adds. */
const isAkin = (form: Form, usual: Form) => form === usual || [...form.marks].some((mark) => usual.marks.has(mark));

export const errorShape = operationCheck({
  id: "error-shape",
  category: "consistency",
  weight: 2,
  title: "Errors share one shape",
  expected: "Every error body shares a property with the API's commonest error.",
  why: "One handler should be able to read every error.",
  fix: "Use one error schema everywhere, such as RFC 9457's problem details, and extend it where an error has more to say.",
  failing: ["has an error shaped unlike the rest", "have an error shaped unlike the rest"],
  appliesTo: (operation) => errorBodiesOf(operation).length > 0,
  judge(operation, subject) {
    const usual = usualFormOf(operation, subject);
    if (!usual) return notApplicable("Fewer than two errors have a schema.");
    return passUnless(
      errorBodiesOf(operation)
        .filter(({ form }) => !isAkin(form, usual))
        .map(({ response: { status, node }, form }) => ({
          message: `The ${status} response is ${form.inWords}, where the API's usual error is ${usual.inWords}.`,
          node,
        })),
    );
  },
});
