import { randomUUID } from "node:crypto";
import { Problem } from "@/lib/errors";
import { strictObject } from "../../core/suite/strict-object";
import { label } from "../monitors/fields";
import { inWorkspace } from "../monitors/workspace-lock";
import { defineUseCase } from "../use-case";
import { bindingsOf } from "./binding";
import { SECRET_NAME } from "./named-secrets";
import { credentialSchema, findCredential, viewOf } from "./rows";
import { SECRET_FIELDS, sealedColumns } from "./secret-input";

const MAX_CREDENTIALS = 1000;

export const createCredential = defineUseCase({
  name: "createCredential",
  description:
    "Stores a secret for one origin, encrypted. A monitor of that origin then names it in its `credential` field, or a suite reads it as {{env.NAME}}.",
  effect: "writes",
  access: "workspace",
  route: "POST /credentials",
  input: strictObject({ name: label(100).describe("Unique in the workspace."), ...SECRET_FIELDS }),
  output: credentialSchema,
  async handler({ name, ...given }, { runtime, actor: { workspaceId } }) {
    if (given.type === "secret" && !SECRET_NAME.test(name))
      throw new Problem("bad-input", "A secret's name is made of letters, digits and underscores, as in API_TOKEN.");
    const columns = await sealedColumns(runtime, randomUUID(), given);
    return inWorkspace(runtime.db, workspaceId, async (transaction) => {
      const others = await bindingsOf(transaction, workspaceId);
      if (others.has(name)) throw new Problem("conflict", `This workspace already has a credential named "${name}".`);
      if (others.size >= MAX_CREDENTIALS)
        throw new Problem("over-quota", `A workspace may have ${MAX_CREDENTIALS} credentials; delete one first.`);
      await transaction
        .insertInto("credentials")
        .values({ ...columns, workspace_id: workspaceId, name })
        .execute();
      return viewOf(await findCredential(transaction, workspaceId, columns.id));
    });
  },
});
