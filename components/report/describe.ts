import type { GradeInput } from "@/lib/grade/result";
import type { ReportView } from "@/lib/grade/views";

/** A document goes by its own title, since its file is most often just "openapi.json". */
export const nameOf = ({ host, result }: ReportView): string =>
  host ?? (result.mode === "document" ? result.contract?.title : undefined) ?? result.target.replace(/^https:\/\//, "");

/** "Score 88/100 · AX 7/10 · AI readiness 81%". An upload may bear any title, so it never passes for a host's grade. */
export function figuresOf({ result: { score, ax, readiness, mode }, sample, host }: ReportView): string {
  if (score === null) return "Not graded: too little could be judged";
  return [
    sample && "Sample",
    !host && (mode === "document" ? "Supplied document" : "Unlisted"),
    `Score ${score}/100`,
    ax && `AX ${ax.points}/10`,
    readiness.score !== null && `AI readiness ${readiness.score}%`,
  ]
    .filter(Boolean)
    .join(" · ");
}

export const titleOf = (report: ReportView): string =>
  `${nameOf(report).slice(0, 100)}: ${report.result.grade ? `grade ${report.result.grade}` : "not graded"}`;

export function whyUnlisted({ mode, spec }: GradeInput): string {
  if (mode === "document") return "a visitor supplied the document";
  return spec ? "a visitor supplied the contract" : "its address is not the one that the host's public page grades";
}

/** An uploaded or pasted document cannot be fetched afresh. */
export function isRepeatable({ mode, target, spec }: GradeInput): boolean {
  const document = mode === "document" ? target : spec;
  return document === undefined || /^https?:\/\//.test(document);
}
