import { z } from "zod";
import { Problem } from "@/lib/errors";
import { isUuid } from "../monitors/fields";
import { defineUseCase } from "../use-case";
import { contractsOf } from "./contracts";
import { endedVerifications, verificationSchema, verificationView } from "./verifications";

const noSuchVerification = () => new Problem("not-found", "This workspace has no such verification.");

export const getVerification = defineUseCase({
  name: "getVerification",
  description: "A stored verification of an effect, as it was when it was observed. Reads nothing afresh.",
  effect: "reads",
  access: "workspace",
  route: "GET /verifications/{id}",
  input: z.object({ id: z.string().describe("Which verification: the `id` that verify_effect gave.") }),
  output: verificationSchema,
  async handler({ id }, { runtime, actor }) {
    if (!isUuid(id)) throw noSuchVerification();
    const row = await endedVerifications(runtime.db)
      .where("id", "=", id)
      .where("contract_id", "in", contractsOf(runtime.db, actor.workspaceId).clearSelect().select("id"))
      .executeTakeFirstOrThrow(noSuchVerification);
    return verificationView(runtime, row);
  },
});
