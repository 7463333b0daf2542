import { z } from "zod";
import { idOf } from "../monitors/fields";
import { defineUseCase } from "../use-case";
import { findConnection } from "./connections";

export const deleteConnection = defineUseCase({
  name: "deleteConnection",
  description:
    "Deletes a connection and its secret. Its contracts and their results stay, but cannot be verified afresh.",
  effect: "deletes",
  access: "workspace",
  route: "DELETE /connections/{connectionId}",
  input: z.object({ connectionId: idOf("connection") }),
  output: z.object({ id: z.string(), name: z.string() }),
  async handler({ connectionId }, { runtime: { db }, actor }) {
    const { id, name } = await findConnection(db, actor.workspaceId, connectionId);
    await db.deleteFrom("effect_connections").where("id", "=", id).execute();
    return { id, name };
  },
});
