import { intentOf } from "../../../openapi/intent";
import type { Contract, Operation } from "../../../openapi/model";
import { once, shapeOf } from "../../../openapi/shape";
import { keyOf } from "../../../openapi/words";
import { fail, operationCheck, pass } from "../../check";
import { bodyShapeOf, hasUnknownInputs, successesOf, UNRESOLVED } from "../../contract/bodies";

const RETRY_KEY =
  /idempoten|dedup|^(?:paypal|repeatability)?requestid$|^(?:client|clientrequest|request|creation)token$|^(?:callerreference|creatorrequestid|ifnonematch)$/;
const PROMISE = /(?<!\bnot |\bnon-?|n't )idempoten|safe(?:ly)? (?:to )?retr/i;

function creates(operation: Operation): boolean {
  if (operation.method !== "POST" || operation.list) return false;
  // With nothing to return it links things that exist, as adding a tag does.
  if (successesOf(operation).every(({ status }) => status === "204")) return false;
  const intent = intentOf(operation);
  return intent === "create" || (intent === undefined && operation.responses.some(({ status }) => status === "201"));
}

/** A key for retries, or an id that the caller chooses, so that a repeat names the same thing. */
function takesKey({ parameters, requestBody }: Operation): boolean {
  if (parameters.some(({ name }) => RETRY_KEY.test(keyOf(name)))) return true;
  const body = bodyShapeOf(requestBody?.content ?? []);
  if (!body) return false;
  const id = body.properties.get("id");
  if (
    id &&
    body.required.includes("id") &&
    shapeOf(id).keyword("format") === "uuid" &&
    !shapeOf(id).keyword("readOnly")
  ) {
    return true;
  }
  return [...body.properties.keys()].some((name) => RETRY_KEY.test(keyOf(name)));
}

const offersKeysThroughout = once(({ root }: Contract) =>
  /idempotency[-_ ]?key/i.test(root.get("info").text("description") ?? ""),
);

export const idempotentWrites = operationCheck({
  id: "idempotent-writes",
  category: "agent-usability",
  weight: 1,
  title: "Creating can be retried",
  expected:
    "A POST that creates takes an idempotency key, refuses a duplicate with 409, or says that it is idempotent.",
  why: "After a timeout a caller cannot tell whether the thing was made. A blind retry makes it twice.",
  fix: "Accept an `Idempotency-Key` header, and declare it as a parameter.",
  failing: ["documents no safe way to retry", "document no safe way to retry"],
  appliesTo: creates,
  judge(operation, { contract }) {
    const safe =
      takesKey(operation) ||
      operation.responses.some(({ status }) => status === "409") ||
      PROMISE.test(operation.description ?? "") ||
      (contract !== undefined && offersKeysThroughout(contract));
    if (safe) return pass();
    if (hasUnknownInputs(operation)) return UNRESOLVED;
    return fail("It creates something, and documents no idempotency key and no 409 for a duplicate.");
  },
});
