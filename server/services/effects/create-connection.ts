import { randomUUID } from "node:crypto";
import { Problem } from "@/lib/errors";
import type { Transport } from "../../core/transport/types";
import { checkHeader } from "../credentials/secret-input";
import { lookUp } from "../monitors/reach";
import { inWorkspace } from "../monitors/workspace-lock";
import { defineUseCase } from "../use-case";
import { connectionInput, sourceFrom } from "./connection-input";
import { connectionSchema, connectionsOf, connectionView, sealOf } from "./connections";

const MAX_CONNECTIONS = 100;

async function checkAddress(transport: Transport, url: string, hasSecret: boolean): Promise<void> {
  const { refusal, isAllowed } = (await lookUp(transport, [url]))(url);
  if (refusal) throw new Problem("refused-address", refusal);
  if (hasSecret && url.startsWith("http:") && !isAllowed)
    throw new Problem("bad-input", "Over plain http anyone on the way could read the secret; use https.");
}

export const createConnection = defineUseCase({
  name: "createConnection",
  description:
    "Stores a read-only connection to a system that agents write to, with its secret and the scope that it may read.",
  effect: "writes",
  access: "workspace",
  route: "POST /connections",
  example: { name: "Tutorial", adapter: "fixture" },
  input: connectionInput,
  output: connectionSchema,
  async handler({ name, ...given }, { runtime, actor: { workspaceId } }) {
    const source = sourceFrom(given);
    // People paste a token with the word before it.
    const secret = given.header ? given.secret : given.secret?.replace(/^(bearer|token) +/i, "");
    if (secret) checkHeader(given.header ?? "Authorization", secret);
    if (source.adapter !== "fixture") await checkAddress(runtime.transport, source.url, Boolean(secret));

    const scope = { id: randomUUID(), source: JSON.stringify(source) };
    const row = {
      ...scope,
      workspace_id: workspaceId,
      name,
      adapter: source.adapter,
      secret: secret ? runtime.vault.seal(secret, sealOf(scope)) : null,
      created_at: runtime.now(),
    };
    await inWorkspace(runtime.db, workspaceId, async (transaction) => {
      const others = await connectionsOf(transaction, workspaceId).execute();
      if (others.some((other) => other.name === name))
        throw new Problem("conflict", `This workspace already has a connection named "${name}".`);
      if (others.length >= MAX_CONNECTIONS)
        throw new Problem("over-quota", `A workspace may have ${MAX_CONNECTIONS} connections; delete one first.`);
      await transaction.insertInto("effect_connections").values(row).execute();
    });
    return connectionView(row);
  },
});
