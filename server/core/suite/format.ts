import { z } from "zod";
import { LETTERS } from "@/lib/grade/rubric";
import { dottedPath } from "./dotted-path";
import { anyJson, expectationSchema } from "./expectation";
import { strictObject } from "./strict-object";

const text = z.preprocess(
  (value) => (typeof value === "bigint" ? String(value) : value),
  z.union([z.string(), z.number(), z.boolean()], "must be text or a number"),
);
const fields = z.record(z.string(), z.union([text, z.array(text)], "must be text, a number or a list of them"));
const common = {
  id: z.string().min(1).max(200),
  description: z.string().optional(),
  cleanup: z.boolean().optional().describe("Runs even when the run stops early."),
};

const endpoint = strictObject({
  ...common,
  kind: z.literal("endpoint"),
  method: z.string().regex(/^(?:[A-Za-z-]+|\{\{[^{}]+\}\})$/, "must be an HTTP method"),
  path: z.string().describe("Below the target's base path."),
  headers: z.record(z.string(), text).optional(),
  basicAuth: strictObject({ user: text, password: text }).optional().describe("Sent as the Authorization header."),
  query: fields.optional(),
  body: anyJson.optional().describe("Sent as JSON; text is sent as it is."),
  form: fields.optional(),
  expect: expectationSchema,
  capture: z
    .record(z.string(), dottedPath)
    .optional()
    .describe("Variables to set from the reply, by their dotted paths."),
  todo: z.string().min(1).optional().describe("What is left to write. The step runs, and fails while this is here."),
  blocked: z.string().min(1).optional().describe("Why the request cannot be sent yet. The step fails unsent."),
}).refine(({ body, form }) => body === undefined || form === undefined, "may have a body or a form, not both");

const surface = strictObject({
  ...common,
  kind: z.literal("surface"),
  surface: z.enum(["llms.txt", "agents.json", "icp.json", "openapi"]),
  must: z.enum(["present", "valid"]),
  versionPrefix: z.string().min(1).optional(),
  minOperations: z.int().min(0).optional(),
}).refine(
  (it) => it.surface === "openapi" || (it.versionPrefix === undefined && it.minOperations === undefined),
  "may have versionPrefix and minOperations only for the openapi surface",
);

const KINDS = "endpoint, surface, ax-floor, check or grade-floor";

const requirement = z.discriminatedUnion(
  "kind",
  [
    endpoint,
    surface,
    strictObject({ ...common, kind: z.literal("ax-floor"), minScore: z.int().min(0).max(10) }),
    strictObject({ ...common, kind: z.literal("check"), check: z.string().min(1), must: z.literal("pass") }),
    strictObject({ ...common, kind: z.literal("grade-floor"), minGrade: z.enum(LETTERS) }),
  ],
  {
    error({ input }) {
      const { kind } = (input ?? {}) as { kind?: unknown };
      if (kind === "probe") return 'the kind "probe" belongs to api.qa\'s private card format, and is not supported';
      return kind === undefined ? `has no kind: give ${KINDS}` : `unknown kind ${JSON.stringify(kind)}: give ${KINDS}`;
    },
  },
);

export const MAX_REQUIREMENTS = 5000;

const requirements = z
  .array(requirement)
  .min(1, "must not be empty")
  .max(MAX_REQUIREMENTS)
  .superRefine((all, context) => {
    const seen = new Set<string>();
    for (const [index, { id }] of all.entries()) {
      if (seen.has(id)) context.addIssue({ code: "custom", path: [index, "id"], message: `repeats the id "${id}"` });
      seen.add(id);
    }
  });

const file = {
  $schema: z.string().optional(),
  name: z.string().min(1),
  version: z.union([z.string(), z.number()], "must be given"),
  description: z.string().optional(),
  requirements,
};
const environment = strictObject({ vars: z.record(z.string(), anyJson).optional(), sandbox: z.boolean().optional() });

export const suiteSchema = z.discriminatedUnion(
  "$type",
  [
    strictObject({ $type: z.literal("PinnedSpec"), ...file }),
    strictObject({ $type: z.literal("Suite"), ...file, environments: z.record(z.string(), environment) }),
  ],
  'must be "PinnedSpec" or "Suite"',
);

/** For editors. It is published as public/suite.schema.json. */
export const suiteJsonSchema = () => ({ title: "Assay suite", ...z.toJSONSchema(suiteSchema, { io: "input" }) });

export type Suite = z.output<typeof suiteSchema>;
export type Requirement = z.output<typeof requirement>;
export type Endpoint = z.output<typeof endpoint>;
export type DiscoveryRequirement = Exclude<Requirement, Endpoint>;
