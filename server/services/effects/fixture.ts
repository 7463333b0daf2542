import { z } from "zod";
import type { Database } from "@/db/client";
import { Problem } from "@/lib/errors";
import { strictObject } from "../../core/suite/strict-object";
import { idOf } from "../monitors/fields";
import { inWorkspace } from "../monitors/workspace-lock";
import { defineUseCase } from "../use-case";
import { findConnection } from "./connections";
import { ISSUE_FIELDS } from "./expected";

const MAX_ISSUES = 200;

export async function fixtureIssues(db: Database, connectionId: string): Promise<object[]> {
  const rows = await db
    .selectFrom("effect_fixture_issues")
    .select(["number", "issue"])
    .where("connection_id", "=", connectionId)
    .orderBy("number", "desc")
    .execute();
  return rows.map(({ number, issue }) => ({ fixture: true, number, ...JSON.parse(issue) }));
}

export const simulateFixtureWrite = defineUseCase({
  name: "simulateFixtureWrite",
  description:
    "For the tutorial only: has a `fixture` connection play the receiving system and keep a pretend issue. Nothing outside Assay is touched, and any other connection is refused.",
  effect: "writes",
  access: "workspace",
  route: "POST /connections/{connectionId}/fixture-issues",
  input: strictObject({
    connectionId: idOf("connection"),
    title: ISSUE_FIELDS.title.describe("What the pretend issue is called."),
    body: z.string().max(2000).describe("The pretend issue's text, with the contract's marker in it."),
    labels: ISSUE_FIELDS.labels.default([]).describe("The names that the pretend issue is tagged with."),
    state: ISSUE_FIELDS.state.default("open").describe("Whether the pretend issue is open or closed."),
    loseReply: z.boolean().default(false).describe("Keep the issue, but answer as a write that timed out would."),
  }),
  output: z.object({
    reply: z.enum(["created", "lost"]),
    number: z.number().nullable().describe("Null when the reply was lost."),
  }),
  handler: ({ connectionId, loseReply, ...issue }, { runtime, actor: { workspaceId } }) =>
    inWorkspace(runtime.db, workspaceId, async (transaction) => {
      const { id, adapter } = await findConnection(transaction, workspaceId, connectionId);
      if (adapter !== "fixture")
        throw new Problem("forbidden", "Assay never writes to a real system; only a fixture simulates a write.");
      const number = (await fixtureIssues(transaction, id)).length + 1;
      if (number > MAX_ISSUES)
        throw new Problem("over-quota", `A fixture holds ${MAX_ISSUES} issues; delete this one and start again.`);
      await transaction
        .insertInto("effect_fixture_issues")
        .values({ connection_id: id, number, issue: JSON.stringify(issue) })
        .execute();
      return loseReply ? { reply: "lost" as const, number: null } : { reply: "created" as const, number };
    }),
});
