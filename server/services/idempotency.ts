import { createHmac } from "node:crypto";
import { secondsFromNow } from "@/db/time";
import { Problem } from "@/lib/errors";
import { canonicalJson } from "../core/canonical";
import type { Context } from "./use-case";

const KEPT_SECONDS = 24 * 60 * 60;
/** Longer than any request may take, so that only a dead process's claim is given up. */
const ABANDONED_SECONDS = 10 * 60;
const MAX_KEY_LENGTH = 255;

/** Does `work` once for a caller's key, and gives its answer again to the same request. A failure is not remembered. */
export async function once(
  { runtime, caller }: Context,
  key: string,
  request: unknown,
  work: () => Promise<string>,
): Promise<{ answer: string; replayed: boolean }> {
  if (key === "" || key.length > MAX_KEY_LENGTH)
    throw new Problem("bad-input", `An Idempotency-Key has 1 to ${MAX_KEY_LENGTH} characters.`);
  const { db, vault } = runtime;
  // A request may hold a secret, which a plain digest would let someone guess at.
  const digest = (value: unknown) =>
    createHmac("sha256", vault.derive("idempotency")).update(canonicalJson(value)).digest("base64url");
  const { actor, address } = caller;
  const [id, asked] = [digest([actor?.via === "key" ? actor.keyId : address, key]), digest(request)];

  await db
    .deleteFrom("idempotency_keys")
    .where("created_at", "<", secondsFromNow(-ABANDONED_SECONDS))
    .where((row) =>
      row.or([
        row("created_at", "<", secondsFromNow(-KEPT_SECONDS)),
        row.and([row("id", "=", id), row("answer", "is", null)]),
      ]),
    )
    .execute();
  const claimed = await db
    .insertInto("idempotency_keys")
    .values({ id, request: asked })
    .onConflict((conflict) => conflict.doNothing())
    .returning("id")
    .executeTakeFirst();
  if (!claimed) {
    const first = await db.selectFrom("idempotency_keys").selectAll().where("id", "=", id).executeTakeFirst();
    if (first && first.request !== asked)
      throw new Problem("conflict", "This Idempotency-Key was used for another request; use a new one.");
    if (!first?.answer)
      throw new Problem(
        "conflict",
        "The first request with this Idempotency-Key has not ended; try again in a moment.",
        1,
      );
    return { answer: vault.open(first.answer, id), replayed: true };
  }

  const answer = await work().catch(async (error) => {
    await db.deleteFrom("idempotency_keys").where("id", "=", id).execute();
    throw error;
  });
  await db
    .updateTable("idempotency_keys")
    .set({ answer: vault.seal(answer, id) })
    .where("id", "=", id)
    .execute();
  return { answer, replayed: false };
}
