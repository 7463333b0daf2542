import { z } from "zod";

export const VERDICTS = ["pass", "fail", "indeterminate"] as const;
export type ListedVerdict = (typeof VERDICTS)[number];

export const VERDICT_TITLES: Record<ListedVerdict, string> = {
  pass: "Passed",
  fail: "Failed",
  indeterminate: "Could not tell",
};

/** The kinds of verification that a workspace can ask for. */
export const LISTED_KINDS: Record<string, string> = {
  suite: "Suites",
  outcome: "Outcomes",
  effect: "Effects",
};

export const listedReceiptSchema = z.object({
  receiptId: z.string(),
  kind: z.string(),
  label: z.string().describe("What was verified, in a line."),
  verdict: z.enum(VERDICTS),
  subject: z.string().nullable().describe("What its runs have in common, such as a suite's digest."),
  issuedAt: z.string(),
  shared: z.boolean(),
  url: z.string().describe("Its page. With `.json` added, the whole receipt."),
});

export type ListedReceipt = z.output<typeof listedReceiptSchema>;
