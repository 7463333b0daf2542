import type { GradeResult } from "@/lib/grade/result";
import { shellQuote } from "@/lib/shell";

/** A file's name, which must not be read as an option either. */
export const fileWord = (name: string): string => shellQuote(name.startsWith("-") ? `./${name}` : name);

/** A command that fails when the API does worse than in this report. */
export function gateCommand({ mode, target, grade, score }: GradeResult, spec?: string): string {
  return mode === "live"
    ? `assay grade ${shellQuote(target)}${spec ? ` --spec ${fileWord(spec)}` : ""} --min-grade ${grade ?? "B"}`
    : `assay score ${fileWord(target)} --min-score ${Math.floor(score ?? 75)}`;
}

export const badgeMarkdown = (pageUrl: string): string => `[![Assay grade](${pageUrl}/badge.svg)](${pageUrl})`;
