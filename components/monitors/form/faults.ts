import { TRPCClientError } from "@trpc/client";
import { type FieldFault, messageOf } from "@/lib/errors";
import { DraftFault, type DraftField, fieldAt } from "@/lib/monitors/draft";

/** `form` is for what no one field is to blame for, such as a full plan. */
export type Errors = Partial<Record<DraftField | "form", string>>;

const SUBJECTS: Record<DraftField, string> = {
  address: "The address",
  name: "The name",
  every: "The interval",
  method: "The method",
  headers: "A header",
  body: "The body",
  timeoutSeconds: "The timeout",
  status: "The status",
  contentType: "The content type",
  paths: "A JSON test",
  schema: "The schema",
  maxLatencyMs: "The limit",
  spec: "The contract's address",
  baseUrl: "The base address",
  suite: "The suite",
  environment: "The environment",
  variables: "A variable",
  credential: "The credential",
  tags: "A tag",
  maintenance: "A window",
  alerts: "An alert rule",
};

const WINDOW_PARTS: Record<string, string> = { days: "list of days", from: "start", to: "end", timeZone: "time zone" };

function subjectOf(field: DraftField, place: string): string {
  const [, index, part = ""] = /\.(\d+)\.?(\w*)/.exec(place) ?? [];
  if (field === "headers" && place.includes(".")) return `\`${place.slice(place.indexOf(".") + 1)}\``;

  if (index && field === "paths") return `The value of JSON test ${Number(index) + 1}`;
  if (index && part in WINDOW_PARTS) return `The ${WINDOW_PARTS[part]} of window ${Number(index) + 1}`;
  return field === "alerts" && place.includes(".") ? `A setting of the ${place.split(".")[1]} rule` : SUBJECTS[field];
}

/** A message is a whole sentence, or the rest of one that starts with what it is about. A form has no quotes or variables. */
function sentenceOf(subject: string, message: string): string {
  if (message.endsWith(".")) return message;
  const rest = message.includes("without quotes") ? "must be a number" : message.replace(", or a {{variable}}", "");
  if (/^[A-Z]/.test(rest)) return `${rest}.`;
  return /^(is|has|holds|must|may|asks) /.test(rest) ? `${subject} ${rest}.` : `${subject} is not valid: ${rest}.`;
}

function errorsAt(faults: FieldFault[]): Errors {
  const errors: Errors = {};
  for (const { place, message } of faults) {
    const field = fieldAt(place);
    errors[field ?? "form"] ??= sentenceOf(field ? subjectOf(field, place) : `Its \`${place}\``, message);
  }
  // A name that was left to its default is empty only because the address is.
  return errors.address ? { ...errors, name: undefined } : errors;
}

/** Puts a refusal by the fields that caused it. The server's own sentence stands when no field can be named. */
export function errorsOf(error: unknown): Errors {
  if (error instanceof DraftFault) return errorsAt([error]);
  const { problem, faults = [] } = (error instanceof TRPCClientError && error.data) || {};
  if (problem === "conflict") return { name: messageOf(error) };
  // A plan or a host that is full is not the fault of the field that met its limit.
  const isOfAField = faults.length > 0 && ["bad-input", "refused-address", "forbidden"].includes(problem);
  return isOfAField ? errorsAt(faults) : { form: messageOf(error) };
}
