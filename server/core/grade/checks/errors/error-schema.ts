import type { Response } from "../../../openapi/model";
import { operationCheck } from "../../check";
import { errorsOf, outcomeOf, typingOfContent, untypedBody } from "../../contract/bodies";

/** These often come from a gateway, and their status says all there is to say. */
const speaksForItself = ({ status }: Response) => /^(?:40[13568]|41[0345]|429|5..)$/.test(status);

const typingOfError = ({ unresolved, content }: Response) => (unresolved ? "unknown" : typingOfContent(content));

export const errorSchema = operationCheck({
  id: "error-schema",
  category: "errors",
  weight: 3,
  title: "Errors have a schema",
  expected: "Documented errors have a typed body. Where others do, statuses such as 401, 429 and 5xx may have none.",
  why: "A status alone does not say which input was wrong. A caller needs fields that it can read.",
  fix: "Give the error response a `content` entry that refers to a shared error schema.",
  failing: ["has an error with no schema", "have an error with no schema"],
  appliesTo: (operation) => operation.method !== "HEAD" && errorsOf(operation).length > 0,
  judge(operation) {
    const errors = errorsOf(operation);
    const untyped = errors.filter((error) => typingOfError(error) === "untyped");
    const telling = untyped.filter((error) => !speaksForItself(error));
    const wanting = telling.length === 0 && untyped.length === errors.length ? untyped.slice(0, 1) : telling;
    return outcomeOf(
      wanting.map(({ status, content, node }) => untypedBody(`The ${status} response`, content, node)),
      errors.some((error) => typingOfError(error) === "unknown"),
    );
  },
});
