import { z } from "zod";
import { Problem } from "@/lib/errors";
import { defineUseCase } from "../use-case";
import { NOTHING } from "./schemas";

export const listSessions = defineUseCase({
  name: "listSessions",
  description: "List the browsers that you are signed in on, the latest first.",
  effect: "reads",
  access: "person",
  input: NOTHING,
  output: z.array(
    z.object({ id: z.string(), agent: z.string(), address: z.string(), seenAt: z.string(), current: z.boolean() }),
  ),
  async handler(_input, { runtime, actor }) {
    const rows = await runtime.db
      .selectFrom("sessions")
      .select(["id", "agent", "address", "seen_at"])
      .where("user_id", "=", actor.userId)
      .where("expires_at", ">", runtime.now())
      .orderBy("created_at", "desc")
      .execute();
    return rows.map(({ seen_at, ...row }) => ({
      ...row,
      seenAt: seen_at.toISOString(),
      current: row.id === actor.sessionId,
    }));
  },
});

export const revokeSessions = defineUseCase({
  name: "revokeSessions",
  description: "Sign one of your browsers out, or all but this one.",
  effect: "deletes",
  access: "person",
  input: z.object({ sessionId: z.uuid().optional().describe("The sign-in to end. Without one, all the others end.") }),
  output: NOTHING,
  async handler({ sessionId }, { runtime, actor }) {
    const { numDeletedRows } = await runtime.db
      .deleteFrom("sessions")
      .where("user_id", "=", actor.userId)
      .where("id", sessionId ? "=" : "!=", sessionId ?? actor.sessionId)
      .executeTakeFirstOrThrow();
    if (sessionId && !numDeletedRows) throw new Problem("not-found", "You have no such sign-in.");
    return {};
  },
});
