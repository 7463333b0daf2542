/** From worst to harmless, for a client that was written against the old contract. */
export const CHANGE_LEVELS = ["breaking", "warning", "compatible"] as const;

export type ChangeLevel = (typeof CHANGE_LEVELS)[number];

export interface ChangePlace {
  /** Present when it is not the document's main file. */
  file?: string;
  pointer: string;
  line?: number;
}

export interface Change {
  /** Stable across releases, such as "request-property-became-required". */
  rule: string;
  level: ChangeLevel;
  /** "GET /pets", or null for a change to the whole API. */
  operation: string | null;
  /** "response 200 body: items[].price" */
  where: string;
  message: string;
  /** The place in each document, or that of its parent where it is absent. */
  old: ChangePlace;
  new: ChangePlace;
  /** On the last listed use of a change to a shared schema: how many more operations it reaches. */
  moreOperations?: number;
}

export interface ContractDiff {
  counts: Record<ChangeLevel, number>;
  /** Ordered by level, then operation. */
  changes: Change[];
  /** References that did not resolve, so that what lies behind them was not compared. */
  unresolved: string[];
}

export function summaryOf({ counts: { breaking, warning, compatible } }: Pick<ContractDiff, "counts">): string {
  if (breaking + warning + compatible === 0) return "No changes";
  return `${breaking} breaking, ${warning} ${warning === 1 ? "warning" : "warnings"}, ${compatible} compatible`;
}

export const describeChange = ({ message, moreOperations: more }: Change): string =>
  more ? `${message} It also reaches ${more} more ${more === 1 ? "operation" : "operations"}.` : message;

/** "12 → 14": the line in the old document and in the new. */
export function linesOf(change: Change): string {
  const at = ({ file, line }: ChangePlace) => `${file ? `${file}:` : ""}${line ?? "?"}`;
  return `${at(change.old)} → ${at(change.new)}`;
}

export const LEVEL_TITLES: Record<ChangeLevel, string> = {
  breaking: "Breaking",
  warning: "Warnings",
  compatible: "Compatible",
};

export const WHOLE_API = "The whole API";

/** The levels that have changes, worst first. */
export const sectionsOf = ({ changes }: ContractDiff): { level: ChangeLevel; changes: Change[] }[] =>
  CHANGE_LEVELS.map((level) => ({ level, changes: changes.filter((change) => change.level === level) })).filter(
    (section) => section.changes.length > 0,
  );
