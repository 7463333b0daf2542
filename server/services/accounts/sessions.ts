import type { Database } from "@/db/client";
import { SESSION_DAYS } from "@/lib/accounts/rules";
import type { Runtime } from "../../runtime/runtime";
import type { Person } from "../access";
import { DAY_MS, later, MINUTE_MS } from "./tokens";
import { accountGone } from "./users";
import { workspaceOf } from "./workspaces";

/** How stale a "last used" may be. It saves a write on every request. */
export const LAST_USE_MS = 5 * MINUTE_MS;

export interface Device {
  address: string;
  agent: string;
}

export async function startSession(transaction: Database, userId: string, device: Device, now: Date): Promise<string> {
  const workspaceId = await workspaceOf(transaction, userId, "latest");
  if (!workspaceId) throw accountGone();
  await transaction.deleteFrom("sessions").where("user_id", "=", userId).where("expires_at", "<=", now).execute();
  const { id } = await transaction
    .insertInto("sessions")
    .values({
      user_id: userId,
      workspace_id: workspaceId,
      address: device.address,
      agent: device.agent.slice(0, 300),
      created_at: now,
      seen_at: now,
      expires_at: later(now, SESSION_DAYS * DAY_MS),
    })
    .returning("id")
    .executeTakeFirstOrThrow();
  return id;
}

export async function endSession(db: Database, sessionId: string): Promise<void> {
  await db.deleteFrom("sessions").where("id", "=", sessionId).execute();
}

/** Read afresh on each request, so that a revocation, a removal or a new role holds from the next one. */
export async function authenticateSession(runtime: Runtime, sessionId: string): Promise<Person | undefined> {
  const { db } = runtime;
  const now = runtime.now();
  const session = await db
    .selectFrom("sessions")
    .leftJoin("members", (join) =>
      join
        .onRef("members.user_id", "=", "sessions.user_id")
        .onRef("members.workspace_id", "=", "sessions.workspace_id"),
    )
    .select(["sessions.user_id as userId", "sessions.workspace_id as workspaceId", "role", "seen_at"])
    .where("id", "=", sessionId)
    .where("expires_at", ">", now)
    .executeTakeFirst();
  if (!session) return undefined;
  const { userId, workspaceId, role } = session;
  const update = db.updateTable("sessions").where("id", "=", sessionId);
  if (!role) {
    const another = await db.transaction().execute((transaction) => workspaceOf(transaction, userId, "latest"));
    if (!another) return undefined;
    await update.set({ workspace_id: another }).execute();
    return authenticateSession(runtime, sessionId);
  }
  if (later(session.seen_at, LAST_USE_MS) < now) await update.set({ seen_at: now }).execute();
  return { via: "session", workspaceId, userId, sessionId, role };
}
