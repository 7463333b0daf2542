import { z } from "zod";
import { requireListed } from "../hosts/public-page";
import { defineUseCase } from "../use-case";
import { currentGrade, hostFrom } from "./host-grades";
import { readReport } from "./reports";
import { reportViewSchema } from "./schemas";

export const getHostReport = defineUseCase({
  name: "getHostReport",
  description: "A host's public report as it is stored, or null when the host has none. Never probes.",
  effect: "reads",
  access: "anyone",
  input: z.object({ host: z.string().describe("With its port, if any; it may be percent-encoded.") }),
  output: reportViewSchema.nullable(),
  async handler({ host }, context) {
    const current = await currentGrade(context.runtime.db, hostFrom(host));
    if (current) return readReport(context, current.receiptId);
    await requireListed(context.runtime.db, hostFrom(host));
    return null;
  },
});
