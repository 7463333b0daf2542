import { closest } from "fastest-levenshtein";
import { z } from "zod";

/** Keys that exist in other tools' files and that Assay will not guess the meaning of. */
const FOREIGN: Record<string, string> = {
  appliesWhen: "belongs to api.qa's private card format, and is not supported",
};

export const unknownKey = (key: string, known: string[]): string =>
  Object.hasOwn(FOREIGN, key)
    ? `"${key}" ${FOREIGN[key]}`
    : `unknown key "${key}"; the nearest known one is "${closest(key, known)}"`;

/** An object in which a misspelt key is an error, so that a misspelt assertion never passes. */
export const strictObject = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? issue.keys.map((key) => unknownKey(key, Object.keys(shape))).join("; ")
        : undefined,
  });
