import { z } from "zod";
import { idOf } from "../monitors/fields";
import { defineUseCase } from "../use-case";
import { contractSchema, contractView, findContract } from "./contracts";
import { endedVerifications, verificationSchema, verificationView } from "./verifications";

const LATEST = 20;

export const getContract = defineUseCase({
  name: "getContract",
  description: "A contract, with its latest verifications, newest first.",
  effect: "reads",
  access: "workspace",
  input: z.object({ id: idOf("contract") }),
  output: contractSchema.extend({ verifications: z.array(verificationSchema) }),
  async handler({ id }, { runtime, actor }) {
    const contract = await findContract(runtime.db, actor.workspaceId, id);
    const rows = await endedVerifications(runtime.db)
      .where("contract_id", "=", contract.id)
      .orderBy("number", "desc")
      .limit(LATEST)
      .execute();
    return { ...contractView(contract), verifications: rows.map((row) => verificationView(runtime, row)) };
  },
});
