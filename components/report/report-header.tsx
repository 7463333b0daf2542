import type { ReactNode } from "react";
import { formatCount } from "@/lib/format";
import type { GradeResult } from "@/lib/grade/result";
import type { ReportView } from "@/lib/grade/views";
import { Age } from "../ui/age";
import { PageHeader } from "../ui/page";
import { nameOf } from "./describe";

function formatOf({ kind, dialect = "" }: NonNullable<GradeResult["contract"]>): string {
  if (kind === "mcp") return "MCP server";
  return `${dialect === "2.0" ? "Swagger" : "OpenAPI"} ${dialect}`;
}

export function ReportHeader({ report, actions }: { report: ReportView; actions?: ReactNode }) {
  const { mode, contract, target } = report.result;
  const name = nameOf(report);
  const facts = [
    mode === "document" ? target : contract?.title,
    contract && formatOf(contract),
    contract && formatCount(report.totals.operations, "operation"),
  ].filter((fact) => fact && fact !== name);
  const kind = mode === "document" ? "Document score" : report.sample ? "Sample API" : "Live grade";
  const eyebrow = (
    <>
      {kind} · <Age of={report.issuedAt} />
    </>
  );
  return (
    <PageHeader eyebrow={eyebrow} title={name} actions={actions}>
      <p className="line-clamp-3 max-sm:text-sm">{facts.join(" · ")}</p>
    </PageHeader>
  );
}
