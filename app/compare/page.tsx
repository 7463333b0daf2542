import type { Metadata } from "next";
import { ChooseReports } from "@/components/compare/choose-reports";
import { Comparison } from "@/components/compare/comparison";
import { isProblem } from "@/lib/errors";
import { call } from "@/server/runtime/call";

export const metadata: Metadata = {
  title: "Compare two reports",
  description: "Checks won and lost between two grades, and what changed in the contract.",
  // Either report may be unlisted.
  robots: { index: false },
  referrer: "same-origin",
};

type Props = { searchParams: Promise<Record<string, string | string[] | undefined>> };

/** A receipt's id, or any address of its report. */
const idIn = (text: string) => /(?:^|\/r\/)([0-9a-f]{32})(?!\w)/.exec(text.trim())?.[1];

export default async function ComparePage({ searchParams }: Props) {
  const query = await searchParams;
  const typed = { from: String(query.from ?? ""), to: String(query.to ?? "") };
  const [from, to] = [idIn(typed.from), idIn(typed.to)];
  if (!from || !to) {
    const fault = typed.from && typed.to ? "Each must be a receipt's id, or its address with `/r/` in it." : undefined;
    return <ChooseReports {...typed} fault={fault} />;
  }
  try {
    return <Comparison view={await call("compareReports", { from, to })} />;
  } catch (error) {
    if (!isProblem(error)) throw error;
    return <ChooseReports {...typed} fault={error.message} />;
  }
}
