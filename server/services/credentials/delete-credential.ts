import { z } from "zod";
import { idOf } from "../monitors/fields";
import { inWorkspace } from "../monitors/workspace-lock";
import { defineUseCase } from "../use-case";
import { findCredential, refuseInUse } from "./rows";

export const deleteCredential = defineUseCase({
  name: "deleteCredential",
  description: "Deletes a credential that no monitor or private provider uses.",
  effect: "deletes",
  access: "workspace",
  route: "DELETE /credentials/{credentialId}",
  input: z.object({ credentialId: idOf("credential") }),
  output: z.object({ id: z.string(), name: z.string() }),
  handler: ({ credentialId }, { runtime, actor }) =>
    inWorkspace(runtime.db, actor.workspaceId, async (transaction) => {
      const credential = await findCredential(transaction, actor.workspaceId, credentialId);
      await refuseInUse(transaction, credential, "it cannot be deleted until nothing names it");
      await transaction.deleteFrom("credentials").where("id", "=", credential.id).execute();
      return { id: credential.id, name: credential.name };
    }),
});
