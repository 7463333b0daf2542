import type { GradeResult } from "@/lib/grade/result";

/** One word to a POSIX shell, whatever it holds. */
export const shellWord = (text: string): string =>
  /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;

/** A command that fails when the API does worse than in this report. */
export function gateCommand({ mode, target, grade, score }: GradeResult): string {
  // A file's name must not be read as an option.
  const word = shellWord(target.startsWith("-") ? `./${target}` : target);
  return mode === "live"
    ? `assay grade ${word} --min-grade ${grade ?? "B"}`
    : `assay score ${word} --min-score ${Math.floor(score ?? 75)}`;
}

export const badgeMarkdown = (pageUrl: string): string => `[![Assay grade](${pageUrl}/badge.svg)](${pageUrl})`;
