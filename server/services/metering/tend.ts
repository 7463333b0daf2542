import { sql } from "kysely";
import { type Account, STOPPED } from "../../billing/ledger/account";
import { readAccount, refreshAccount } from "../../billing/ledger/accounts";
import { forgetFreeRuns } from "../../billing/ledger/free-runs";
import { forgetLapsedReservations } from "../../billing/ledger/reserve";
import { sumUsage } from "../../billing/ledger/usage";
import type { Runtime } from "../../runtime/runtime";
import { recipientsOf } from "../alerts/recipients";
import { smtpOutcome } from "../alerts/senders/email";
import { billingUrl, stoppedText, warningText } from "./wording";

const liveAccounts = ({ db }: Runtime) =>
  db
    .selectFrom("billing_accounts as a")
    .innerJoin("workspaces as w", "w.id", "a.workspace_id")
    .select(["w.id", "w.name"]);

/** Whether it is done with: sent, or never to be. */
async function mailOwners(runtime: Runtime, account: Account, name: string): Promise<boolean> {
  const { workspace_id, period_start, level, ceiling, credits, credits_used } = account;
  const { settings } = runtime;
  const { addresses } = await recipientsOf(runtime, { workspace_id, destination: "", confirmed_at: null });
  const mail = {
    subject: `[Assay] ${level === STOPPED ? "Monitors and paid work have stopped" : "The budget is nearly used up"}`,
    text: `Workspace: ${name}\n\n${(level === STOPPED ? stoppedText : warningText)(account, settings)}\n\n${billingUrl(settings)}\n`,
    messageId: `<${[workspace_id, +period_start, level, ceiling, credits + credits_used].join("-")}@${new URL(settings.url).hostname}>`,
  };
  const results = await Promise.allSettled(addresses.map((to) => runtime.sendMail?.({ ...mail, to })));
  return !results.some((each) => each.status === "rejected" && smtpOutcome(each.reason).status === "retry");
}

/** Marked only once it is sent, so a crash repeats a message, under the same id, and never loses one. */
function tell(runtime: Runtime, id: string, name: string): Promise<void> {
  return runtime.db.transaction().execute(async (transaction) => {
    const turn = sql<{ ours: boolean }>`select pg_try_advisory_xact_lock(hashtextextended(${`tell ${id}`}, 0)) as ours`;
    if (!(await turn.execute(transaction)).rows[0]?.ours) return;
    const account = await readAccount(transaction, id, runtime.now());
    if (account.level <= account.told || !(await mailOwners(runtime, account, name))) return;
    await transaction
      .updateTable("billing_accounts")
      .set({ told: sql`least(level, ${account.level})` })
      .where("workspace_id", "=", id)
      .execute();
  });
}

/** Each minute: turns months that have ended, and tells owners of a warning or a stop. */
export async function tendBudgets(runtime: Runtime): Promise<void> {
  const { db, now } = runtime;
  const outdated = liveAccounts(runtime).where((row) =>
    row.or([row("period_end", "<=", now()), row("a.plan", "<>", row.ref("w.plan"))]),
  );
  for (const { id } of await outdated.execute())
    await db.transaction().execute((transaction) => refreshAccount(transaction, id, now()));
  await forgetLapsedReservations(db);
  await forgetFreeRuns(db, now());
  for (const { id, name } of await liveAccounts(runtime).whereRef("level", ">", "told").execute())
    await tell(runtime, id, name);
}

/** So that whoever reads their usage has little left to sum. */
export async function sumAllUsage(runtime: Runtime): Promise<void> {
  const { db, now } = runtime;
  const behind = liveAccounts(runtime).where(
    sql<boolean>`allowance_used + credits_used + meter_used <>
      (select coalesce(sum(micros), 0) from usage_days where workspace_id = w.id)`,
  );
  for (const { id } of await behind.execute()) await sumUsage(db, await readAccount(db, id, now()));
}
