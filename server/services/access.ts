import { Problem } from "@/lib/errors";

export type Effect = "reads" | "writes" | "deletes";

export interface Person {
  via: "session";
  workspaceId: string;
  userId: string;
  sessionId: string;
  role: "owner" | "member";
}

export interface Key {
  via: "key";
  workspaceId: string;
  keyId: string;
  scope: "read" | "full";
}

export type Actor = Person | Key;

export interface Caller {
  /** What anonymous work is counted against: an IPv4 address or an IPv6 /64. */
  address: string;
  /** Undefined for an anonymous caller, and for one whose sign-in or key is not valid. */
  actor?: Actor;
}

/** Each way of saying who may call a use case, and the actor that its handler is then given. */
export interface ActorFor {
  anyone: Actor | undefined;
  /** A member, or a key of the workspace; a read-only key only for what reads. */
  workspace: Actor;
  /** The same, or with no actor someone who pays for this one run. The use case needs a `price`. */
  payer: Actor | undefined;
  /** Someone signed in; never a key. */
  person: Person;
  /** Someone signed in who owns the workspace. */
  owner: Person;
}

export type Access = keyof ActorFor;

export function authorise(access: Access, effect: Effect, actor: Actor | undefined, ownUrl: string): void {
  if (access === "anyone") return;
  const takesKeys = access === "workspace" || access === "payer";
  if (!actor) {
    const key = `, or send an API key from ${ownUrl}/dashboard/keys as "Authorization: Bearer <key>"`;
    throw new Problem("unauthenticated", `Sign in at ${ownUrl}/sign-in${takesKeys ? key : ""}.`);
  }
  if (actor.via === "session") {
    if (access === "owner" && actor.role !== "owner")
      throw new Problem("forbidden", "Only an owner of the workspace may do that.");
  } else if (!takesKeys) throw new Problem("forbidden", "An API key may not do that; sign in to the dashboard.");
  else if (actor.scope === "read" && effect !== "reads")
    throw new Problem("forbidden", "This API key is read-only; use a full one.");
}
