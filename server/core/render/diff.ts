import { styleText } from "node:util";
import {
  type Change,
  type ContractDiff,
  describeChange,
  LEVEL_TITLES,
  linesOf,
  sectionsOf,
  summaryOf,
  WHOLE_API,
} from "@/lib/diff";
import { markdownCode, markdownText, plain } from "./escape";

const MARKS = { breaking: ["red", "✗"], warning: ["yellow", "!"], compatible: ["green", "✓"] } as const;
const UNRESOLVED = "Not compared, because these references did not resolve";

export function diffText(diff: ContractDiff, colour: boolean): string {
  const paint: typeof styleText = (style, text) => (colour ? styleText(style, text) : text);
  const linesFor = (change: Change, index: number, all: Change[]) => {
    const [tint, mark] = MARKS[change.level];
    const startsOperation = all[index - 1]?.operation !== change.operation;
    return [
      ...(startsOperation ? [`  ${paint("bold", plain(change.operation ?? WHOLE_API))}`] : []),
      `    ${paint(tint, mark)} ${plain(change.where)}`,
      `      ${plain(describeChange(change))} ${paint("dim", plain(`(${change.rule}, line ${linesOf(change)})`))}`,
    ];
  };
  return [
    ...sectionsOf(diff).flatMap(({ level, changes }) => [
      paint("bold", LEVEL_TITLES[level]),
      ...changes.flatMap(linesFor),
      "",
    ]),
    ...(diff.unresolved.length > 0
      ? [paint("yellow", UNRESOLVED), ...diff.unresolved.map((to) => `  ${plain(to)}`), ""]
      : []),
    paint("bold", `${summaryOf(diff)}.`),
  ].join("\n");
}

function rowOf(change: Change): string {
  const cells = [change.operation ?? WHOLE_API, change.where, describeChange(change), linesOf(change)].map(
    markdownText,
  );
  return `| ${cells.join(" | ")} | \`${change.rule}\` |`;
}

export const diffMarkdown = (diff: ContractDiff): string =>
  [
    "# Contract changes",
    `${summaryOf(diff)}.`,
    ...sectionsOf(diff).flatMap(({ level, changes }) => [
      `## ${LEVEL_TITLES[level]}`,
      ["| Operation | Where | Change | Line | Rule |", "|---|---|---|---|---|", ...changes.map(rowOf)].join("\n"),
    ]),
    ...(diff.unresolved.length > 0
      ? [`## ${UNRESOLVED}`, diff.unresolved.map((to) => `- ${markdownCode(to)}`).join("\n")]
      : []),
  ].join("\n\n");
