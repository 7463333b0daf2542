import { sql } from "kysely";
import type { Database } from "@/db/client";
import type { PlanId } from "@/lib/plans";
import { type Account, caughtUp, levelOf, monthStart, NEW_PERIOD, roomOf } from "./account";

const AMOUNTS = ["ceiling", "credits", "allowance_used", "credits_used", "meter_used"];
const OTHERS = ["plan", "subscribed", "period_start", "period_end", "level", "told"];

const COLUMNS = sql.raw(
  ["a.workspace_id", ...OTHERS.map((name) => `a.${name}`), ...AMOUNTS.map((name) => `a.${name}::float8`)].join(),
);

type Stored = Account & { present_plan: PlanId };

const present = ({ present_plan, ...stored }: Stored, now: Date) => caughtUp(stored, present_plan, now);

/**
 * Until the transaction ends, nobody else spends from these accounts. Take this lock last, after any on workspaces and
 * monitors. A workspace that has been deleted is left out.
 */
export async function lockAccounts(transaction: Database, workspaceIds: string[], now: Date) {
  const { rows } = await sql<Stored>`
    insert into billing_accounts as a (workspace_id, plan, period_start, period_end)
    select id, plan, ${monthStart(now)}, ${monthStart(now, 1)} from workspaces
    where id = any(${workspaceIds}::uuid[]) order by id
    on conflict (workspace_id) do update set plan = a.plan
    returning ${COLUMNS}, (select plan from workspaces where id = a.workspace_id) as present_plan
  `.execute(transaction);
  return new Map(rows.map((row) => [row.workspace_id, present(row, now)]));
}

export async function readAccount(db: Database, workspaceId: string, now: Date): Promise<Account> {
  const { rows } = await sql<Stored>`
    select ${COLUMNS}, w.plan as present_plan
    from workspaces w left join billing_accounts a on a.workspace_id = w.id where w.id = ${workspaceId}
  `.execute(db);
  const [row] = rows;
  if (row?.workspace_id) return present(row, now);
  const period = { period_start: monthStart(now), period_end: monthStart(now, 1) };
  const plan = row?.present_plan ?? "free";
  return { workspace_id: workspaceId, plan, subscribed: false, ceiling: null, credits: 0, ...period, ...NEW_PERIOD };
}

/** A statement that writes locked accounts, to be run alone or within another. */
export function savingAccounts(accounts: Iterable<Account>) {
  const rows = [...accounts].map((account) => ({
    ...account,
    // JSON has no infinity, and writes null.
    room: roomOf(account),
    level: Math.max(account.level, levelOf(account)),
  }));
  return sql`
    update billing_accounts a set ${sql.raw([...AMOUNTS, ...OTHERS, "room"].map((name) => `${name} = n.${name}`).join())}
    from json_populate_recordset(null::billing_accounts, ${JSON.stringify(rows)}) n
    where a.workspace_id = n.workspace_id
  `;
}

/** Writes down a turn of the month or a change of plan, for those who read the table. */
export const refreshAccount = (transaction: Database, workspaceId: string, now: Date): Promise<void> =>
  changeAccount(transaction, workspaceId, now, (account) => account);

/** Does nothing for a workspace that has been deleted. */
export async function changeAccount(
  transaction: Database,
  workspaceId: string,
  now: Date,
  change: (account: Account) => Account | Promise<Account>,
): Promise<void> {
  const account = (await lockAccounts(transaction, [workspaceId], now)).get(workspaceId);
  if (account) await savingAccounts([await change(account)]).execute(transaction);
}
