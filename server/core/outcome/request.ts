import { z } from "zod";
import { isObject } from "@/lib/json";
import { DEFAULT_POLICY, MAX_PROVIDERS } from "@/lib/outcome/wording";
import { validatorFor } from "../suite/json-schema";
import { strictObject } from "../suite/strict-object";
import { keysOf } from "./path";
import { MAX_PARAMETERS } from "./redact";
import { dependents, sitesOf } from "./sites";

const MAX_SCHEMA_LENGTH = 16 * 1024;
const MAX_PRICE_USD = 1_000_000;
/** Within the shortest interval of a monitor. */
const MAX_LATENCY_MS = 30_000;

const line = (most: number) =>
  z
    .string({ error: ({ input }) => (input === undefined ? "is missing" : "must be text") })
    .trim()
    .max(most, `is longer than ${most} characters`)
    .refine((text) => !/[\p{Cc}\p{Cs}]/u.test(text), "holds a line break or another control character");

const faultless = <Type extends z.ZodType>(type: Type, faultOf: (value: z.output<Type>) => string | undefined) =>
  type.superRefine((value, context) => {
    const fault = faultOf(value);
    if (fault) context.addIssue(fault);
  });

const isWebAddress = (text: string) => /^https?:\/\//i.test(text) && URL.canParse(text);

function urlFault(text: string): string | undefined {
  if (!isWebAddress(text)) return "must be a whole http or https address";
  const { username, password, searchParams } = new URL(text);
  if (username || password) return "may not hold a user name or password";
  return [...searchParams].length > MAX_PARAMETERS ? `has more than ${MAX_PARAMETERS} query parameters` : undefined;
}

/** A request's own numbers are doubles, so a long id in it is already another id. */
function namesLongInteger(schema: unknown, isNamed = false): boolean {
  if (typeof schema === "number") return isNamed && Math.abs(schema) > Number.MAX_SAFE_INTEGER;
  if (!isObject(schema) && !Array.isArray(schema)) return false;
  return Object.entries(schema).some(([key, part]) => namesLongInteger(part, isNamed || /^(const|enum)$/.test(key)));
}

function schemaFault(schema: unknown): string | undefined {
  try {
    if (JSON.stringify(schema).length > MAX_SCHEMA_LENGTH) return `is larger than ${MAX_SCHEMA_LENGTH / 1024} KB`;
    if (namesLongInteger(schema)) return "has a const or enum past 2^53, which a schema cannot hold exactly";
  } catch {
    return "is nested too deeply";
  }
  const validator = validatorFor(schema);
  return typeof validator === "string" ? `is not a usable JSON Schema: ${validator}` : undefined;
}

const price = z.number().min(0).max(MAX_PRICE_USD);

export const PROVIDER_FIELDS = {
  name: line(64).normalize().min(1, "is empty").describe("What the answer calls this provider."),
  url: faultless(line(2048), urlFault).describe("The address to GET. Its query's values are never recorded."),
  result_path: faultless(line(256), (path) =>
    keysOf(path) ? undefined : "is not a path such as rates.EUR or items[0].id",
  )
    .optional()
    .describe("Where the value is in the JSON reply, such as rates.EUR or items[0].id; the whole reply unless given."),
  expected_schema: faultless(z.record(z.string(), z.unknown(), "must be a JSON Schema object"), schemaFault)
    .optional()
    .describe("A JSON Schema that the value must fit."),
  price_usd: price.optional().describe("What the provider quotes for a call; 0 unless given. Assay pays nothing."),
};

const providerSchema = strictObject({
  ...PROVIDER_FIELDS,
  url: PROVIDER_FIELDS.url
    .optional()
    .describe(
      "The address to GET, with no credentials. Left out only to call the workspace's private provider of this name.",
    ),
  query: z
    .record(line(100), z.union([line(500), z.int(), z.boolean()], "must be text, so put it in quotes"))
    .optional()
    .describe("Query parameters to set on the address, as when asking a private provider another question."),
});

const constraintsSchema = strictObject({
  max_price_usd: price.optional().describe("A provider whose own price is over this is not called; 1 unless given."),
  max_latency_ms: z
    .int()
    .min(1)
    .max(MAX_LATENCY_MS)
    .optional()
    .describe("How long to wait for them all; 5000 unless given."),
  minimum_agreement: z
    .int()
    .min(2, "must be at least 2, since one provider alone verifies nothing")
    .max(MAX_PROVIDERS)
    .optional()
    .describe("How many independent providers must agree; 2 unless given."),
  numeric_tolerance_percent: z
    .number()
    .min(0)
    .max(100)
    .optional()
    .describe("How far two numbers may differ, as a percentage of the larger; 0 unless given."),
});

export type ProviderRequest = z.output<typeof providerSchema>;

/** The first provider that shares a site with an earlier one, and a clause that says so. */
export function dependenceAmong(providers: { name: string; url?: string }[]): string | undefined {
  const [found] = dependents(providers, ({ url = "" }) => (isWebAddress(url) ? sitesOf(new URL(url)) : []));
  return (
    found &&
    `"${found.on.name}" and "${found.item.name}" are not independent: both are at ${found.site}, and each needs a registrable domain or IP address of its own`
  );
}

export const EXAMPLE_PROVIDERS = [
  { name: "a", url: "https://a.example/quote", result_path: "quote.amount_usd" },
  { name: "b", url: "https://b.example/rates", result_path: "rates[0].total" },
];

const COUNT = `must list 2 to ${MAX_PROVIDERS} providers`;

export const outcomeRequestSchema = strictObject({
  goal: z
    .string()
    .overwrite((text) => text.replace(/\s+/g, " "))
    .check(...(line(500).def.checks ?? []))
    .optional()
    .describe("What is being asked, in words. It labels the receipt, and is sent to no provider."),
  providers: z
    .array(providerSchema, COUNT)
    .min(2, COUNT)
    .max(MAX_PROVIDERS, COUNT)
    .meta({
      description: "Two to five sources of the same value, each on a registrable domain of its own.",
      examples: [EXAMPLE_PROVIDERS],
    }),
  constraints: constraintsSchema.optional().describe("The policy that the verdict is judged by."),
}).superRefine(({ providers, constraints }, context) => {
  if (context.issues.length > 0) return;
  const fault = (path: string[], message: string) => context.addIssue({ code: "custom", path, message });
  const twin = providers.find(({ name }, index) => providers.findIndex((other) => other.name === name) < index);
  const dependence = dependenceAmong(providers);
  if (twin) fault(["providers"], `two are named "${twin.name}"`);
  else if (dependence) fault(["providers"], dependence);
  if ((constraints?.minimum_agreement ?? DEFAULT_POLICY.minimum_agreement) > providers.length)
    fault(["constraints", "minimum_agreement"], `is more than the ${providers.length} providers`);
});

export type OutcomeRequest = z.output<typeof outcomeRequestSchema>;
