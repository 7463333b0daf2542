import { randomInt } from "node:crypto";
import { z } from "zod";
import { Problem } from "@/lib/errors";
import { answerSchema } from "./answer";
import { environment, fileText, suiteDigest, timeoutSeconds, variables } from "./fields";
import type { SuiteOrder } from "./hosted-run";

export const EXAMPLE_SPEC = JSON.stringify({
  $type: "PinnedSpec",
  name: "Orders API",
  version: "1",
  requirements: [{ id: "root", kind: "endpoint", method: "GET", path: "/", expect: { status: 200 } }],
});

const input = z.strictObject({
  target: z
    .string()
    .optional()
    .describe("The API's address, with any base path. Unless given, the suite's variable baseUrl."),
  specText: fileText.optional().describe("The pinned spec or suite, as the exact text of its JSON or YAML file."),
  suite: suiteDigest.optional().describe("The digest of a suite that the workspace has stored, in place of specText."),
  expectedDigest: z
    .string()
    .optional()
    .describe("The pin. Nothing is sent unless the spec has this SHA-256; an empty one is an error."),
  environment,
  variables,
  dataText: fileText
    .optional()
    .describe("Iteration data, as CSV with a header or a JSON list. Each row is a whole run."),
  dataFormat: z
    .enum(["csv", "json"])
    .optional()
    .describe("What dataText is written in; told from its start unless given."),
  credential: z
    .string()
    .max(100)
    .regex(/^\P{Cc}+$/u, "is not a credential's name")
    .optional()
    .describe("The name of a credential of the workspace, to send with every request."),
  seed: z.int().min(0).optional().describe("Fixes which operations a grade samples, for requirements that need one."),
  concurrency: z.int().min(1).max(8).optional().describe("How many rows, or neighbouring reads, run side by side."),
  bail: z.boolean().optional().describe("After a failure, run only the clean-up steps."),
  timeoutSeconds,
});

export type SuiteAsk = z.output<typeof input>;

/** The same tool on a server and on standard input and output. */
export const VERIFY_PINNED_SPEC = {
  name: "verifyPinnedSpec",
  effect: "writes",
  destructive: true,
  route: "POST /verify-pinned-spec",
  reachesOut: true,
  example: { target: "ferry.sample.test", specText: EXAMPLE_SPEC },
  input,
  output: answerSchema,
} as const;

export function requireOneSource(sources: Record<string, unknown>): void {
  if (Object.values(sources).filter((source) => source !== undefined).length !== 1)
    throw new Problem("bad-input", `Give exactly one of ${Object.keys(sources).join(" or ")}.`);
}

export function orderOf(ask: SuiteAsk, bytes: Uint8Array): SuiteOrder {
  const { specText: _text, suite: _digest, credential: _name, dataText, dataFormat, seed, ...settings } = ask;
  const data = dataText === undefined ? undefined : { text: dataText, format: dataFormat };
  return { ...settings, bytes, data, seed: seed ?? randomInt(2 ** 31) };
}
