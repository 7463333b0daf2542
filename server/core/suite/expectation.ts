import { z } from "zod";
import { compilePattern } from "../openapi/validate/patterns";
import { dottedPath } from "./dotted-path";
import { validatorFor } from "./json-schema";
import { strictObject } from "./strict-object";
import { usesVariables } from "./variables";

const variable = z.string().regex(/^\{\{[^{}]+\}\}$/, "must be written without quotes, unless it is a {{variable}}");
const orVariable = <Type extends z.ZodType>(type: Type, what: string) =>
  z.union([type, variable], `must be ${what}, or a {{variable}}`);
const number = orVariable(z.number(), "a number below 2^53");
/** What was parsed from JSON or YAML needs no checking, and may hold a bigint. */
export const anyJson = z.unknown() as z.ZodType<z.core.util.JSONType>;
const status = z.int().min(100).max(599);

const TESTS = {
  equals: anyJson.optional().describe("The same value; the order of keys is ignored."),
  exists: orVariable(z.boolean(), "true or false").optional(),
  oneOf: orVariable(z.array(anyJson).min(1), "a list with at least one value").optional(),
  gt: number.optional(),
  gte: number.optional(),
  lt: number.optional(),
  lte: number.optional(),
  matches: z
    .string()
    .min(1)
    .refine(
      (pattern) => usesVariables(pattern) || compilePattern(pattern),
      "must be a valid pattern with no lookaround or backreference",
    )
    .optional(),
  length: orVariable(z.int().min(0), "a whole number").optional().describe("Of a string or a list."),
};

const hasTest = (assertion: object) => Object.keys(TESTS).some((test) => test in assertion);
const NO_TEST = `has no test: give one of ${Object.keys(TESTS).join(", ")}`;

const tests = strictObject(TESTS).refine(hasTest, NO_TEST);

export const expectationSchema = strictObject({
  status: orVariable(z.union([status, z.array(z.union([status, variable])).min(1)]), "a status or a list of them")
    .optional()
    .describe("200 unless given. An expected 3xx is not followed."),
  contentTypeIncludes: z.string().min(1).optional(),
  schema: z
    .union([z.record(z.string(), anyJson), z.boolean()], "must be a JSON Schema")
    .superRefine((schema, context) => {
      const validator = usesVariables(schema) ? undefined : validatorFor(schema);
      if (typeof validator === "string") context.addIssue(validator);
    })
    .optional()
    .describe("A JSON Schema for the body."),
  paths: z
    .array(
      strictObject({
        path: dottedPath.describe("Dotted, with numeric indexes: items.0.id. Empty for the whole body."),
        ...TESTS,
      }).refine(hasTest, NO_TEST),
    )
    .optional(),
  headers: z
    .record(
      z.string().regex(/^(?:[\w!#$%&'*+.^`|~-]|\{\{[^{}]+\}\})+$/),
      z.preprocess(
        (test) => (/^(?:string|number|bigint|boolean)$/.test(typeof test) ? { equals: String(test) } : test),
        tests.meta({ type: ["object", "string", "number", "boolean"] }),
      ),
    )
    .optional()
    .describe("By name: the exact value, or the tests that `paths` takes."),
  maxLatencyMs: orVariable(z.number().positive(), "a positive number").optional(),
});

export type Expectation = z.output<typeof expectationSchema>;
export type Tests = z.output<typeof tests>;
