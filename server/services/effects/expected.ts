import { z } from "zod";
import type { Source } from "@/lib/effect/result";
import { Problem } from "@/lib/errors";
import type { JsonObject } from "@/lib/json";
import { canonicalJson } from "../../core/canonical";
import { isDotted, NOT_DOTTED } from "../../core/suite/dotted-path";
import { strictObject } from "../../core/suite/strict-object";
import { checkedInput } from "../input-faults";
import { label } from "../monitors/fields";

const MAX_FIELDS = 16;
const MAX_LENGTH = 3000;

export const ISSUE_FIELDS = {
  title: label(256),
  labels: z.array(label(50)).max(20),
  state: z.enum(["open", "closed"]),
};

const issue = strictObject({
  title: ISSUE_FIELDS.title,
  required_labels: ISSUE_FIELDS.labels,
  state: ISSUE_FIELDS.state,
}).partial();

const fields = z
  .record(z.string().min(1).max(60), z.unknown())
  .refine((given) => Object.keys(given).length <= MAX_FIELDS, `has more than ${MAX_FIELDS} fields`)
  .superRefine((given, context) => {
    const path = Object.keys(given).find((key) => !isDotted(key));
    if (path !== undefined) context.addIssue(`the path ${path} ${NOT_DOTTED}`);
  });

/** It has lost digits on the way here, so it would contradict the very record that it means. */
function refuseRounded(_key: string, value: unknown) {
  if (Number.isInteger(value) && !Number.isSafeInteger(value))
    throw new Problem("bad-input", "expected holds an integer too long for a JSON number; give its digits as text.");
  return value;
}

/** As it is stored and compared. */
export function expectedText(given: JsonObject, { adapter }: Source): string {
  const { expected } = checkedInput(z.object({ expected: adapter === "http" ? fields : issue }), { expected: given });
  if (JSON.stringify(expected, refuseRounded).length > MAX_LENGTH)
    throw new Problem("bad-input", `expected is longer than ${MAX_LENGTH} characters; name fewer or shorter fields.`);
  return canonicalJson(expected);
}
