import { z } from "zod";
import { keyInCharge } from "../accounts/manage-keys";
import { NOTHING } from "../accounts/schemas";
import { defineUseCase } from "../use-case";
import { ceilingSchema } from "./set-ceiling";

export const setKeyCeiling = defineUseCase({
  name: "setKeyCeiling",
  description: "Set the most that an API key may spend in a period: your own, or as an owner anyone's.",
  effect: "writes",
  access: "person",
  input: z.object({
    keyId: z.uuid().describe("The key's id, not the key."),
    ceiling: ceilingSchema.describe("In micro-dollars, allowance and credits included; null for no limit of its own."),
  }),
  output: NOTHING,
  async handler({ keyId, ceiling }, { runtime: { db }, actor }) {
    await keyInCharge(db, actor, keyId, "limit");
    await db.updateTable("api_keys").set({ ceiling }).where("id", "=", keyId).execute();
    return {};
  },
});
