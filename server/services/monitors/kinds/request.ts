import { z } from "zod";
import { parseTarget } from "@/lib/grade/target";
import { draftReceipt } from "../../../core/attest";
import { suiteReading } from "../../../core/changes/suite-reading";
import { expectationSchema } from "../../../core/suite/expectation";
import { credentialsIn } from "../../../core/suite/mask";
import { planSuite } from "../../../core/suite/plan";
import { onlyReads } from "../../../core/suite/request";
import { runSuite } from "../../../core/suite/run";
import { usesVariables } from "../../../core/suite/variables";
import { SUITE_JUDGE } from "../../../core/suite/version";
import { address } from "./address";
import { defineMonitorKind } from "./kind";

const MAX_REPLY_BYTES = 2 ** 20;
const MAX_DEFINITION_LENGTH = 64 * 1024;

const plainly = <Type extends z.ZodType>(type: Type) =>
  type
    .refine((value) => !usesVariables(value), "has a {{variable}}, which a single request has no way to fill")
    .refine((value) => JSON.stringify(value).length <= MAX_DEFINITION_LENGTH, "is larger than 64 KB");

const fields = z.object({
  url: plainly(address).describe("The address to request. Makes this a request monitor."),
  method: z.enum(["GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE"]).optional().describe("GET unless given."),
  headers: plainly(
    z.record(
      z.string().regex(/^[\w-]+$/, "is not a header's name"),
      z.string().regex(/^[\t -~]*$/, "holds a character that HTTP cannot send"),
    ),
  )
    .refine(
      (headers) => credentialsIn(headers).length === 0,
      "holds a secret, which anyone in the workspace could read; store it as a credential",
    )
    .optional()
    .describe("Headers to send. A secret belongs in a credential."),
  body: plainly(z.json()).optional().describe("Sent as JSON; text is sent as it is."),
  expect: plainly(expectationSchema).optional().describe("What the reply must be like; status 200 unless given."),
  timeoutSeconds: z.number().min(1).max(25).optional().describe("How long the reply may take; 10 unless given."),
});

/** The one-step suite, and the origin to run it against. The path is kept as typed: a closing slash may matter. */
function suiteFor({ url, method = "GET", headers, body, expect = {} }: z.output<typeof fields>) {
  const { scheme, host } = parseTarget(url);
  const { pathname, search } = new URL(scheme ? url : `https://${url}`);
  const request = { id: "request", kind: "endpoint", method, path: pathname + search, headers, body, expect };
  const bytes = Buffer.from(
    JSON.stringify({ $type: "PinnedSpec", name: "Request", version: "1", requirements: [request] }),
  );
  return { file: { name: "The request", bytes }, target: scheme ? `${scheme}://${host}` : host };
}

export const requestKind = defineMonitorKind({
  name: "request",
  key: "url",
  fields,
  minSeconds: 30,
  heavy: false,
  targetOf: ({ url }) => url,
  requestsOf: () => 1,
  writes: ({ method = "GET", headers }) => !onlyReads({ method, headers }),
  async run({ input, seed, headers, noWrites, memory, stamp }, { transport }) {
    const settings = { noWrites, maxBytes: MAX_REPLY_BYTES, timeoutMs: (input.timeoutSeconds ?? 10) * 1000 };
    const run = await runSuite(planSuite({ ...suiteFor(input), headers, seed }), transport, settings);
    const seen = suiteReading(run, memory === null ? undefined : JSON.parse(memory));
    const draft = draftReceipt({ ...run, kind: "suite", judge: SUITE_JUDGE }, stamp);
    return { receipt: { kind: "suite", draft }, reading: seen.reading, memory: JSON.stringify(seen.memory) };
  },
});
