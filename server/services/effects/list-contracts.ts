import { sql } from "kysely";
import { z } from "zod";
import { type EffectVerdict, VERDICTS } from "@/lib/effect/result";
import { Problem } from "@/lib/errors";
import { label } from "../monitors/fields";
import { PAGING, pageOf, toPage } from "../paging";
import { defineUseCase } from "../use-case";
import { contractSchema, contractsOf, contractView } from "./contracts";

const LATEST_VERDICT = sql<EffectVerdict | null>`(
  select verdict from effect_verifications
  where contract_id = effect_contracts.id and verdict is not null order by number desc limit 1)`;

export const listContracts = defineUseCase({
  name: "listContracts",
  description: "The workspace's contracts, newest first, each with its latest verdict.",
  effect: "reads",
  access: "workspace",
  route: "GET /contracts",
  input: z.object({
    search: label(255).optional().describe("Only those with this text in their correlation key, list or marker."),
    ...PAGING,
  }),
  output: pageOf(
    contractSchema.extend({ verdict: z.enum(VERDICTS).nullable().describe("Null until it is verified.") }),
  ),
  async handler({ search, limit, cursor }, { runtime, actor }) {
    if (cursor && !/^\d{1,18}$/.test(cursor)) throw new Problem("bad-input", "This list gave no such cursor.");
    let query = contractsOf(runtime.db, actor.workspaceId).select(LATEST_VERDICT.as("verdict"));
    if (cursor) query = query.where("number", "<", cursor);
    if (search)
      query = query.where(
        sql<boolean>`strpos(lower(concat_ws(' ', correlation_key, target, marker)), lower(${search})) > 0`,
      );
    const rows = await query
      .orderBy("number", "desc")
      .limit(limit + 1)
      .execute();
    const { items, nextCursor } = toPage(rows, limit, ({ number }) => number);
    return { items: items.map((row) => ({ ...contractView(row), verdict: row.verdict })), nextCursor };
  },
});
