import { sql } from "kysely";
import { z } from "zod";
import type { Database } from "@/db/client";
import { PLAN_IDS } from "@/lib/plans";
import { PLAN_PRICES, PRICES, WORK_KINDS } from "@/lib/prices";
import { type Account, ceilingOf, draw, roomOf, usedOf } from "../../billing/ledger/account";
import { readAccount } from "../../billing/ledger/accounts";
import { sumUsage } from "../../billing/ledger/usage";
import { monitorKind } from "../monitors/kinds/kinds";
import { defineUseCase } from "../use-case";
import { budgetOf, budgetSchema } from "./budget";

const DAY_MS = 24 * 60 * 60 * 1000;

const amount = { runs: z.number(), micros: z.number() };
const finite = (micros: number) => (Number.isFinite(micros) ? micros : null);

const usageSchema = budgetSchema.extend({
  plan: z.enum(PLAN_IDS),
  subscribed: z.boolean().describe("Without a subscription, the meter is counted but nobody is charged for it."),
  periodStart: z.string(),
  periodEnd: z.string(),
  allowance: z.number(),
  credits: z.number().describe("What is left of prepaid credits."),
  ceiling: z.number().nullable().describe("The most for the meter in a period; null when there is no limit."),
  remaining: z.number().nullable().describe("What can still be spent in this period; null when there is no limit."),
  used: z.object({ total: z.number(), allowance: z.number(), credits: z.number(), meter: z.number() }),
  forecast: z
    .object({ total: z.number(), meter: z.number(), stopsAt: z.string().nullable() })
    .describe("For the period's end, from the monitors' schedules and the pace of other work so far."),
  byDay: z.array(z.object({ day: z.string(), ...amount })),
  byKind: z.array(z.object({ kind: z.enum(WORK_KINDS), ...amount })),
  byMonitor: z
    .array(z.object({ monitorId: z.string(), name: z.string().nullable(), ...amount }))
    .describe("The dearest first. One that has been deleted has no name."),
});

export type Usage = z.output<typeof usageSchema>;

async function forecastOf(db: Database, account: Account, onRequest: number, now: Date): Promise<Usage["forecast"]> {
  const schedules = await db
    .selectFrom("monitors")
    .select(["kind", sql<number>`sum(0.001 / every_seconds::float8)`.as("runsPerMs")])
    .where("workspace_id", "=", account.workspace_id)
    .where("paused", "is", null)
    .groupBy("kind")
    .execute();
  // A period's first minutes say little of its pace.
  const perMs = schedules.reduce(
    (sum, { kind, runsPerMs }) => sum + runsPerMs * PRICES[monitorKind(kind).name].micros,
    onRequest / Math.max(+now - +account.period_start, DAY_MS),
  );
  const [wanted, room] = [Math.round(perMs * (+account.period_end - +now)), roomOf(account)];
  const atEnd = { ...account };
  draw(atEnd, wanted);
  const stopsAt = wanted > room ? new Date(+now + room / perMs).toISOString() : null;
  return { total: usedOf(atEnd), meter: atEnd.meter_used, stopsAt };
}

export const getUsage = defineUseCase({
  name: "getUsage",
  description:
    "What the workspace has used in this billing period, by day, kind and monitor, what it may still spend, and a forecast. Amounts are in micro-dollars: 1,000,000 is one US dollar.",
  effect: "reads",
  access: "workspace",
  route: "GET /usage",
  input: z.object({
    limit: z.number().int().min(1).max(1000).default(10).describe("How many of the dearest monitors to list."),
  }),
  output: usageSchema,
  async handler({ limit }, { runtime: { db, now, settings }, actor: { workspaceId } }) {
    const account = await readAccount(db, workspaceId, now());
    await sumUsage(db, account);
    const micros = sql<number>`coalesce(sum(micros), 0)::float8`.as("micros");
    const days = db.selectFrom("usage_days").where("usage_days.workspace_id", "=", workspaceId);
    const sums = days.select([sql<number>`sum(runs)::float8`.as("runs"), micros]);
    const [byDay, byKind, byMonitor, onRequest] = await Promise.all([
      sums.select(sql<string>`to_char(day, 'YYYY-MM-DD')`.as("day")).groupBy("day").orderBy("day").execute(),
      sums.select("kind").groupBy("kind").orderBy("micros", "desc").execute(),
      sums
        .leftJoin("monitors", "monitors.id", "monitor_id")
        .select([sql<string>`monitor_id`.as("monitorId"), "name"])
        .where("monitor_id", "is not", null)
        .groupBy(["monitor_id", "name"])
        .orderBy("micros", "desc")
        .orderBy("name")
        .limit(limit)
        .execute(),
      days.select(micros).where("monitor_id", "is", null).executeTakeFirstOrThrow(),
    ]);
    const { plan, subscribed, credits, allowance_used, credits_used, meter_used } = account;
    return {
      ...budgetOf(account, settings),
      plan,
      subscribed,
      periodStart: account.period_start.toISOString(),
      periodEnd: account.period_end.toISOString(),
      allowance: PLAN_PRICES[plan].allowance,
      credits,
      ceiling: finite(ceilingOf(account)),
      remaining: finite(roomOf(account)),
      used: { total: usedOf(account), allowance: allowance_used, credits: credits_used, meter: meter_used },
      forecast: await forecastOf(db, account, onRequest.micros, now()),
      byDay,
      byKind,
      byMonitor,
    };
  },
});
