import { z } from "zod";
import { Problem } from "@/lib/errors";
import { parseTarget } from "@/lib/grade/target";
import { strictObject } from "../../core/suite/strict-object";
import type { Transport } from "../../core/transport/types";
import { keyInQuery } from "../monitors/addresses";
import { idOf } from "../monitors/fields";
import { address } from "../monitors/kinds/address";
import { defineUseCase } from "../use-case";
import { findHost, hostSchema, noSuchHost, viewOf } from "./rows";

async function publishable(transport: Transport, typed: string): Promise<string> {
  if (keyInQuery(typed))
    throw new Problem("bad-input", "The contract's address has a key in its query, which the public page would show.");
  const url = new URL(parseTarget(typed).scheme ? typed : `https://${typed}`);
  const { refusal } = await transport.check(url);
  if (refusal) throw new Problem("refused-address", refusal);
  return url.href;
}

export const updateHost = defineUseCase({
  name: "updateHost",
  description:
    "Names the contract that a proved host's public page is graded by from its next run, or unlists that page.",
  effect: "writes",
  access: "workspace",
  route: "PATCH /hosts/{hostId}",
  example: { contractUrl: "https://api.example.com/v2/openapi.json" },
  input: strictObject({
    hostId: idOf("host"),
    contractUrl: address.nullish().describe("The address of its OpenAPI document. With null, Assay looks for one."),
    unlisted: z.boolean().optional().describe("An unlisted host has no public page, badge or public runs."),
  }),
  output: hostSchema,
  async handler({ hostId, contractUrl, unlisted }, { runtime: { db, transport, now }, actor }) {
    const { id, host, proved_at } = await findHost(db, actor.workspaceId, hostId);
    if (!proved_at) throw new Problem("forbidden", `Prove that you control ${host} before changing its public page.`);
    const contract_url = contractUrl && (await publishable(transport, contractUrl));
    return viewOf(
      await db
        .updateTable("hosts")
        .set({ contract_url, unlisted, page_changed_at: now() })
        .where("id", "=", id)
        .returningAll()
        .executeTakeFirstOrThrow(noSuchHost),
    );
  },
});
