import { z } from "zod";
import { Problem } from "@/lib/errors";
import { readKeySet } from "@/lib/receipt/verify";
import { defineTool } from "./lab";

const fact = z.object({ holds: z.boolean().nullable().describe("Null when it cannot be told."), detail: z.string() });

export const verifyReceipt = defineTool({
  name: "verifyReceipt",
  description:
    "Checks an Assay receipt, and reports three facts apart: its digests hold, a trusted key signed it, and judging its evidence again gives the same result.",
  effect: "reads",
  route: "POST /verify-receipt",
  example: { receiptId: "3f2a9c41d07be85516c4a0f9b7d2e618" },
  input: z.object({
    receipt: z
      .union([z.looseObject({}), z.string()])
      .optional()
      .describe("The whole receipt, as an object or as JSON text."),
    receiptId: z
      .string()
      .regex(/^[0-9a-f]{32}$/, "must be 32 hex digits")
      .optional()
      .describe("A receipt that is kept here, in place of the whole of it."),
    keys: z.looseObject({}).optional().describe("The issuer's JSON Web Key Set. A server uses its own unless given."),
  }),
  output: z.object({
    verified: z
      .boolean()
      .nullable()
      .describe("True when all three facts hold, false when one does not, and otherwise null."),
    receiptId: z.string(),
    kind: z.string(),
    issuer: z.string().nullable(),
    issuedAt: z.string(),
    digests: fact,
    signature: fact,
    replay: fact,
  }),
  async run({ receipt, receiptId, keys }, lab) {
    if ((receipt === undefined) === (receiptId === undefined))
      throw new Problem("bad-input", "Give either receipt or receiptId.");
    const trusted = keys ? readKeySet(keys) : await lab.keys();
    if (receiptId !== undefined)
      return lab.errand("checkReceipt", async () => ({ bytes: await lab.receipt(receiptId), keys: trusted }));
    const bytes = Buffer.from(typeof receipt === "string" ? receipt : JSON.stringify(receipt));
    return lab.errand("checkReceipt", { bytes, keys: trusted });
  },
});
