import { z } from "zod";
import { readingSchema } from "@/lib/monitors/reading";
import type { Exchange } from "@/lib/receipt/format";
import { strictObject } from "../../core/suite/strict-object";
import type { Runtime } from "../../runtime/runtime";
import { credentialHeaders } from "../credentials/headers";
import { findCredentialNamed } from "../credentials/rows";
import { freshSeed } from "../grade/grade-work";
import { spend } from "../rate-limits";
import { defineUseCase } from "../use-case";
import { DEFINITION_FIELDS, ofOneKind } from "./definition";
import { alone } from "./faults";
import { requestsByHost } from "./host-limit";
import type { CompletedRun } from "./kinds/kind";
import { type Call, callOf, type Permissions, permissionFault, permissionsOf, reachOf } from "./permission";
import { withoutStanding } from "./sent-back";

const TRIES_PER_MINUTE = { light: 20, heavy: 4 };
/** From all workspaces together. */
const TRIES_PER_HOST_PER_MINUTE = { light: 60, heavy: 6 };
const SHOWN_BYTES = 4096;

const replySchema = z.object({
  status: z.number(),
  headers: z.record(z.string(), z.string()),
  body: z.string().nullable().describe("Its start, with secrets replaced; null when it is not text."),
  bytes: z.number(),
  cut: z.boolean(),
});

async function spendTry({ db }: Runtime, workspaceId: string, call: Call, { credentials }: Permissions) {
  const weight = call.kind.heavy ? "heavy" : "light";
  const stored = { ...call, kind: call.kind.name, input: JSON.stringify(call.input) };
  const limitOf = (who: string, key: string, perMinute: number) => ({
    key: `try:${weight}:${key}`,
    perMinute,
    refusal: `${who} has had ${perMinute} such tries in a minute`,
  });
  await spend(db, limitOf("This workspace", workspaceId, TRIES_PER_MINUTE[weight]));
  for (const host of requestsByHost(stored, credentials).keys())
    await spend(db, limitOf(host, host, TRIES_PER_HOST_PER_MINUTE[weight]));
}

function lastReplyOf({ receipt }: CompletedRun): z.output<typeof replySchema> | null {
  if (!("draft" in receipt)) return null;
  const exchanges: Exchange[] = JSON.parse(receipt.draft.evidenceText);
  const response = exchanges.findLast(({ request }) => /^https?:/.test(request.url))?.response;
  const body = response && receipt.draft.bodies.get(response.body);
  if (!response || !body) return null;
  const shown = body.subarray(0, SHOWN_BYTES);
  const cut = shown.length < body.length;
  const text = shown.includes(0) ? null : new TextDecoder().decode(shown, { stream: cut });
  return { status: response.status, headers: response.headers, body: text, bytes: body.length, cut };
}

export const tryMonitor = defineUseCase({
  name: "tryMonitor",
  description: "Runs a monitor's definition once and says what came of it. Nothing is saved, and there is no receipt.",
  effect: "writes",
  destructive: true,
  access: "workspace",
  route: "POST /monitors/try",
  reachesOut: true,
  example: { url: "https://api.example.com/health" },
  tidy: withoutStanding,
  input: strictObject({
    ...DEFINITION_FIELDS,
    name: z.string().optional().describe("Not needed for a try."),
  }).superRefine(ofOneKind),
  output: z.object({ kind: z.string(), reading: readingSchema.omit({ changes: true }), reply: replySchema.nullable() }),
  async handler(definition, { runtime, actor: { workspaceId } }) {
    const { db, transport, settings, now } = runtime;
    const permissions = await permissionsOf(db, workspaceId, await reachOf(transport, [definition]));
    const call = callOf(definition, permissions);
    const fault = permissionFault(call, permissions);
    if (fault) throw alone(fault, 0);
    await spendTry(runtime, workspaceId, call, permissions);

    const { kind, input } = call;
    const credential = call.credential && (await findCredentialNamed(db, workspaceId, call.credential));
    // With a new token, since a try is how someone learns whether the credential works now.
    const headers = credential ? await credentialHeaders(runtime, credential, call, true) : undefined;
    const stamp = { issuer: settings.url, commit: settings.commit, issuedAt: now().toISOString(), previous: null };
    const run = await kind.run({ input, workspaceId, seed: freshSeed(), headers, memory: null, stamp }, runtime);
    const { changes: _none, ...reading } = run.reading;
    return { kind: kind.name, reading, reply: lastReplyOf(run) };
  },
});
