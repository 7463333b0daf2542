import { z } from "zod";
import { type FieldFault, Problem } from "@/lib/errors";
import { unknownKey } from "../core/suite/strict-object";

const TYPES: Record<string, string> = {
  number: "a number",
  int: "a whole number",
  string: "text",
  boolean: "true or false",
  array: "a list",
  object: "an object",
  record: "an object",
};

const UNITS: Record<string, string> = { string: " characters", array: " items" };

/** In place of the library's wording, wherever a schema has none of its own. */
export const plainWords: z.core.$ZodErrorMap = (issue) => {
  switch (issue.code) {
    case "too_big":
      return `may be ${issue.maximum}${UNITS[issue.origin] ?? ""} at most`;
    case "too_small":
      if (issue.origin in UNITS && issue.minimum === 1) return "is empty";
      return `must be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}${UNITS[issue.origin] ?? ""}`;
    case "invalid_type":
      return issue.input === undefined ? "is missing" : TYPES[issue.expected] && `must be ${TYPES[issue.expected]}`;
    case "invalid_value":
      return `must be ${issue.values.length > 1 ? "one of " : ""}${issue.values.map(String).join(", ")}`;
    case "invalid_format":
      return issue.format === "url" ? "must start with https:// or http://" : undefined;
    case "invalid_key":
      return issue.issues[0]?.message;
    case "unrecognized_keys": {
      const known = issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape) : [];
      return known.length > 0 ? issue.keys.map((key) => unknownKey(key, known)).join("; ") : undefined;
    }
    case "invalid_union": {
      // The choice that was meant is the one whose type the value has.
      const firsts = issue.errors.flatMap(([first]) => first ?? []);
      const meant = firsts.find(({ code, path }) => path.length > 0 || !/^invalid_(type|value)$/.test(code));
      if (meant) return meant.path.length > 0 ? `${meant.path.join(".")} ${meant.message}` : meant.message;
      return (
        [...new Set(firsts.map(({ message }) => message))].join(", or ").replaceAll("or must be", "or") || undefined
      );
    }
    default:
      return undefined;
  }
};

export function checkedInput<Input extends z.ZodType>(schema: Input, input: unknown): z.output<Input> {
  const parsed = schema.safeParse(input, { error: plainWords });
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues
    .slice(0, 20)
    .map(({ path, message }): FieldFault => ({ place: path.join("."), message }));
  const told = faults.slice(0, 3).map(({ place, message }) => `${place || "input"} (${message})`);
  throw new Problem("bad-input", `The request is not valid at ${told.join(" and ")}.`).at(faults);
}
