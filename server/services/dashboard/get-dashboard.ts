import { sql } from "kysely";
import { z } from "zod";
import {
  DASHBOARD_PAGE_SIZE,
  DASHBOARD_SORTS,
  DASHBOARD_VIEWS,
  type Dashboard,
  type DashboardFilter,
} from "@/lib/monitors/dashboard";
import { PLAN_IDS } from "@/lib/plans";
import { MONITOR_KINDS } from "../monitors/kinds/kinds";
import { defineUseCase } from "../use-case";
import { monitorRowSchema, rowOf, standings } from "./standings";

const VIEWS = {
  up: sql<boolean>`state = 'up'`,
  down: sql<boolean>`state = 'down'`,
  unknown: sql<boolean>`state in ('inconclusive', 'waiting')`,
  paused: sql<boolean>`state in ('paused', 'over-budget', 'maintenance')`,
  incident: sql<boolean>`incidents > 0`,
};

const ORDERS = {
  attention: sql`case when state = 'down' then 0 when incidents > 0 then 1 when state = 'inconclusive' then 2
    when state = 'paused' then 4 else 3 end`,
  name: sql`lower(name)`,
  latency: sql`last_ms desc nulls last`,
  score: sql`last_score nulls last`,
  newest: sql`created_at desc`,
};

// By pattern, because PostgreSQL cannot read JSON that holds U+0000, as a request's body may.
const TARGET = `"(?:${MONITOR_KINDS.map(({ key }) => key).join("|")})":"([^"]*)"`;

function conditionOf({ view, q, tag, kind }: DashboardFilter) {
  const conditions = [
    sql`true`,
    view && VIEWS[view],
    q && sql`strpos(lower(concat(name, ' ', host, ' ', substring(input from ${TARGET}))), lower(${q})) > 0`,
    tag && sql`${tag} = any(tags)`,
    kind && sql`kind = ${kind}`,
  ];
  return sql<boolean>`(${sql.join(conditions.filter(Boolean), sql` and `)})`;
}

const text = z
  .string()
  .max(200)
  .refine((value) => !value.includes("\0"), "holds a null character")
  .optional();

const output: z.ZodType<Dashboard> = z.object({
  plan: z.enum(PLAN_IDS),
  counts: z.record(z.enum([...DASHBOARD_VIEWS, "all"]), z.int()),
  pausedByPlan: z.int(),
  tags: z.array(z.string()),
  kinds: z.array(z.string()),
  matching: z.int(),
  page: z.int(),
  rows: z.array(monitorRowSchema),
});

export const getDashboard = defineUseCase({
  name: "getDashboard",
  description: "How many of the workspace's monitors are in each state, and one page of those that match a filter.",
  effect: "reads",
  access: "workspace",
  input: z.object({
    view: z.enum(DASHBOARD_VIEWS).optional().describe("Only monitors that this summary card counts."),
    q: text.describe("Part of a monitor's name or address."),
    tag: text.describe("Only monitors with this tag."),
    kind: text.describe("Only monitors of this kind."),
    sort: z.enum(DASHBOARD_SORTS).default("attention").describe("The order; trouble first unless given."),
    page: z.int().min(1).max(1_000_000).default(1).describe("Counting from 1."),
  }),
  output,
  async handler(filter, { runtime, actor: { workspaceId } }) {
    const { db } = runtime;
    const { query } = await standings(runtime, workspaceId);
    const matches = conditionOf(filter);
    const count = (condition: typeof matches) => sql<number>`count(*) filter (where ${condition})::int`;
    const rowsOn = (page: number) =>
      query
        .selectAll()
        .where(matches)
        .orderBy(ORDERS[filter.sort])
        .orderBy(ORDERS.name)
        .orderBy("id")
        .limit(DASHBOARD_PAGE_SIZE)
        .offset((page - 1) * DASHBOARD_PAGE_SIZE)
        .execute();

    const [{ matching, pausedByPlan, kinds, ...counts }, { plan, tags }, asked] = await Promise.all([
      query
        .select([
          count(sql`true`).as("all"),
          count(matches).as("matching"),
          count(sql`paused = 'plan'`).as("pausedByPlan"),
        ])
        .select(DASHBOARD_VIEWS.map((view) => count(VIEWS[view]).as(view)))
        .select(sql<string[]>`coalesce(array_agg(distinct kind), '{}')`.as("kinds"))
        .executeTakeFirstOrThrow(),
      db
        .selectFrom("workspaces")
        .select("plan")
        .select(
          sql<
            string[]
          >`array(select distinct unnest(tags) from monitors where workspace_id = ${workspaceId} order by 1)`.as(
            "tags",
          ),
        )
        .where("id", "=", workspaceId)
        .executeTakeFirstOrThrow(),
      rowsOn(filter.page),
    ]);
    const page = Math.min(filter.page, Math.ceil(matching / DASHBOARD_PAGE_SIZE) || 1);
    const rows = page === filter.page ? asked : await rowsOn(page);
    return { plan, counts, pausedByPlan, tags, kinds, matching, page, rows: rows.map(rowOf) };
  },
});
