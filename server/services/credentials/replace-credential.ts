import { Problem } from "@/lib/errors";
import { strictObject } from "../../core/suite/strict-object";
import { hostNameOf } from "../monitors/addresses";
import { idOf } from "../monitors/fields";
import { inWorkspace } from "../monitors/workspace-lock";
import { defineUseCase } from "../use-case";
import { type CredentialRow, credentialSchema, findCredential, refuseInUse, settingsOf, viewOf } from "./rows";
import { SECRET_FIELDS, sealedColumns } from "./secret-input";

/** What its monitors were admitted by. */
function destinationsOf(credential: Pick<CredentialRow, "origin" | "settings">): string {
  return `${credential.origin} ${hostNameOf(settingsOf(credential).tokenUrl ?? credential.origin)}`;
}

export const replaceCredential = defineUseCase({
  name: "replaceCredential",
  description: "Replaces all of a credential but its name, as when a key is rotated. The secret must be given again.",
  effect: "writes",
  access: "workspace",
  route: "PUT /credentials/{credentialId}",
  input: strictObject({ credentialId: idOf("credential"), ...SECRET_FIELDS }),
  output: credentialSchema,
  async handler({ credentialId, ...given }, { runtime, actor: { workspaceId } }) {
    const { id } = await findCredential(runtime.db, workspaceId, credentialId);
    const columns = await sealedColumns(runtime, id, given);
    return inWorkspace(runtime.db, workspaceId, async (transaction) => {
      const before = await findCredential(transaction, workspaceId, id);
      if ((before.type === "secret") !== (columns.type === "secret"))
        throw new Problem("bad-input", "A suite's secret and another type cannot replace each other; store a new one.");
      if (destinationsOf(before) !== destinationsOf(columns))
        await refuseInUse(transaction, before, "its origin and its token's host cannot change; store a new one");
      await transaction.updateTable("credentials").set(columns).where("id", "=", id).execute();
      return viewOf({ ...before, ...columns });
    });
  },
});
