import { sql } from "kysely";
import { PRICES, WORK_KINDS } from "@/lib/prices";

const PRICE = sql.raw(
  `case monitors.kind ${WORK_KINDS.map((kind) => `when '${kind}' then ${PRICES[kind].micros}`).join(" ")} end`,
);

/** Of a row of `monitors` in this workspace: there is too little left for its next run. */
export const overBudget = (workspaceId: string) =>
  sql<boolean>`coalesce((select room from billing_accounts where workspace_id = ${workspaceId}) < ${PRICE}, false)`;

/** The stored reason for a pause comes first, since that one does not end by itself. */
export const pausedBy = (workspaceId: string) =>
  sql<
    "owner" | "plan" | "budget" | null
  >`coalesce(monitors.paused, case when ${overBudget(workspaceId)} then 'budget' end)`;
