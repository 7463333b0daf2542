import type { Database } from "@/db/client";
import { Problem } from "@/lib/errors";
import type { SendMail } from "../../runtime/mail";
import type { Runtime } from "../../runtime/runtime";
import { HOUR_MS, hashOf, later, newToken } from "./tokens";
import { lockUser } from "./workspaces";

const LINKS = {
  confirm: {
    lastsMs: 24 * HOUR_MS,
    subject: "Confirm your address for Assay",
    before: "To confirm that this address is yours, open this link within a day:",
    after: "If you did not sign up for Assay, ignore this message: the address stays unconfirmed.",
  },
  reset: {
    lastsMs: HOUR_MS,
    subject: "Reset your Assay password",
    before: "To choose a new password, open this link within an hour:",
    after: "If you did not ask for this, ignore it: your password stays as it is.",
  },
};

export type Purpose = keyof typeof LINKS;

/** More would only let a stranger fill a mailbox. The earlier links still work. */
const MAILS_AN_HOUR = 3;

type Parts = Pick<Runtime, "db" | "now" | "settings">;

export async function addLink({ db, now, settings }: Parts, userId: string, purpose: Purpose): Promise<string> {
  const { token, hash } = newToken();
  const expires_at = later(now(), LINKS[purpose].lastsMs);
  await db.deleteFrom("account_links").where("user_id", "=", userId).where("expires_at", "<=", now()).execute();
  await db
    .insertInto("account_links")
    .values({ hash, user_id: userId, purpose, created_at: now(), expires_at })
    .execute();
  return `${settings.url}/${purpose}/${token}`;
}

export function mailerOf({ sendMail }: Runtime, purpose: Purpose): SendMail {
  if (sendMail) return sendMail;
  const command = `assay admin ${purpose}-link <email>`;
  throw new Problem("unavailable", `This server sends no mail; its operator can print the link with \`${command}\`.`);
}

/** False when the account has had its share of such mail. */
export async function mailLink(runtime: Runtime, user: { id: string; email: string }, purpose: Purpose) {
  const send = mailerOf(runtime, purpose);
  const { subject, before, after } = LINKS[purpose];
  const link = await runtime.db.transaction().execute(async (db) => {
    if (!(await lockUser(db, user.id))) return undefined;
    const recent = await db
      .selectFrom("account_links")
      .select("hash")
      .where("user_id", "=", user.id)
      .where("purpose", "=", purpose)
      .where("created_at", ">", later(runtime.now(), -HOUR_MS))
      .execute();
    return recent.length < MAILS_AN_HOUR ? addLink({ ...runtime, db }, user.id, purpose) : undefined;
  });
  if (!link) return false;
  try {
    await send({ to: user.email, subject, text: `${before}\n\n${link}\n\n${after}\n` });
    return true;
  } catch (err) {
    // A link that reached nobody must not count against the share.
    const hash = hashOf(link.slice(link.lastIndexOf("/") + 1));
    await runtime.db.deleteFrom("account_links").where("hash", "=", hash).execute();
    runtime.log.warn({ err }, "an account's mail was not sent");
    throw new Problem("unavailable", "The mail server did not take the message; try again later.");
  }
}

export const deadLink = () => new Problem("not-found", "That link has expired or has been used; ask for a new one.");

/** Only looks, so that a page may ask: mail scanners open every link. */
export const holderOf = (db: Database, token: string, purpose: Purpose, now: Date) =>
  db
    .selectFrom("account_links")
    .innerJoin("users", "users.id", "user_id")
    .selectAll("users")
    .where("hash", "=", hashOf(token))
    .where("purpose", "=", purpose)
    .where("expires_at", ">", now)
    .executeTakeFirst();

export async function dropLinks(db: Database, userId: string, purpose: Purpose): Promise<void> {
  await db.deleteFrom("account_links").where("user_id", "=", userId).where("purpose", "=", purpose).execute();
}

/** Spends the link and all others like it, and gives its account, locked. */
export async function spendLink(transaction: Database, token: string, purpose: Purpose, now: Date) {
  const found = await holderOf(transaction, token, purpose, now);
  const holder = found && (await lockUser(transaction, found.id)) && (await holderOf(transaction, token, purpose, now));
  if (!holder) throw deadLink();
  await dropLinks(transaction, holder.id, purpose);
  return holder;
}
