import { z } from "zod";

/** What one run on a server may be given, and may send. */
export const HOSTED = { fileBytes: 2 ** 20, requests: 500, suites: 1000 };

export const SUITE_DIGEST = /^(?:sha256:)?[0-9a-f]{64}$/i;

export const outlineSchema = z.object({
  name: z.string(),
  version: z.string(),
  description: z.string().optional(),
  steps: z.number(),
  requests: z.number().describe("What one run sends, redirects apart."),
  writes: z.boolean().describe("A step may change something at the target."),
  secrets: z.array(z.string()).describe("The secrets that it reads in every environment."),
  credentialVariables: z.array(z.string()).describe("The variables that it sends as credentials."),
  environments: z.array(z.object({ name: z.string(), baseUrl: z.string().optional(), secrets: z.array(z.string()) })),
});

/** All that is known of a suite without parsing it again. */
export type SuiteOutline = z.output<typeof outlineSchema>;

export const storedSuiteSchema = z.object({
  digest: z.string().describe("The pin: the hex SHA-256 of its exact bytes."),
  ...outlineSchema.shape,
  storedAt: z.string(),
});

export type StoredSuite = z.output<typeof storedSuiteSchema>;

/** A suite with one environment needs none chosen. */
export const environmentIn = ({ environments }: SuiteOutline, chosen: string | undefined) =>
  environments.find(({ name }) => name === chosen || (chosen === undefined && environments.length === 1));

export const secretsReadBy = (outline: SuiteOutline, environment: string | undefined): string[] => [
  ...new Set([...outline.secrets, ...(environmentIn(outline, environment)?.secrets ?? [])]),
];

export const suitePath = (digest: string): string => `/dashboard/suites/${digest}`;

export const shortDigest = (digest: string): string => digest.slice(0, 12);

/** A file's text such that it encodes to the same bytes, and so keeps its pin. Undefined when it is not UTF-8. */
export function exactText(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
