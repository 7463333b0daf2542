import { sql } from "kysely";
import { onTestFinished } from "vitest";
import type { Runtime } from "@/server/runtime/runtime";
import { authenticateSession } from "@/server/services/accounts/sessions";
import { signInWithPassword } from "@/server/services/accounts/sign-in";
import { startSmtp } from "../fixtures/smtp";
import { testInstance } from "./runtime";

export const tokenIn = (text: string) => /\/(?:confirm|reset|invite)\/([0-9a-f]{64})/.exec(text)?.[1];

/** A server on a simulated clock, with a real SMTP server if asked, and the steps that people take on it. */
export async function accountsInstance({ mail = false } = {}) {
  const smtp = mail ? await startSmtp() : undefined;
  if (smtp) onTestFinished(smtp.close);
  let time = Date.now();
  const instance = await testInstance(smtp ? { SMTP_URL: smtp.url } : {}, () => new Date(time));
  const { runtime, callAs } = instance;

  /** Looks its sign-in up for each call, as a request does. */
  function browser(sessionId: string) {
    const actor = () => authenticateSession(runtime, sessionId);
    return { sessionId, actor, call: async (name, input = {}) => callAs(await actor(), name, input) };
  }

  async function signIn(email: string, password: string, address = "192.0.2.1") {
    const outcome = await signInWithPassword(runtime, { email, password }, { address, agent: "test" });
    return "refusal" in outcome ? undefined : browser(outcome.sessionId);
  }

  async function signUp(email: string, password: string) {
    await instance.call("signUp", { email, password });
    return signIn(email, password);
  }

  /** Someone with a confirmed address and no password, which saves hashing one. */
  async function person() {
    const { email, workspaceId, actor } = await instance.workspace();
    return { email, workspaceId, userId: actor.userId, ...browser(actor.sessionId) };
  }

  async function mailbox() {
    await runtime.background.settled();
    return smtp?.messages ?? [];
  }

  const lastToken = async () => tokenIn((await mailbox()).at(-1).text);

  async function invite(owner, email: string, role = "member") {
    const { link } = await owner.call("inviteMember", { email, role });
    return link ? tokenIn(link) : lastToken();
  }

  async function join(owner, role = "member") {
    const joiner = await person();
    await joiner.call("acceptInvitation", { token: await invite(owner, joiner.email, role) });
    return joiner;
  }

  const passMinutes = (minutes: number) => {
    time += minutes * 60_000;
  };

  return { ...instance, smtp, browser, signIn, signUp, person, mailbox, lastToken, invite, join, passMinutes };
}

/** Every row of every table, as text. */
export async function allRows({ db }: Runtime): Promise<Record<string, string[]>> {
  const tables = (await db.introspection.getTables()).filter(({ schema }) => schema === "public");
  const selects = tables.map(
    ({ name }) => sql`select ${name}::text as name, t::text as text from ${sql.table(name)} t`,
  );
  const { rows } = await sql`${sql.join(selects, sql` union all `)} order by 1, 2`.execute(db);
  const byTable = {};
  for (const { name, text } of rows) byTable[name] = [...(byTable[name] ?? []), text];
  return byTable;
}
