import type { OperationResult } from "@/lib/grade/result";

export type SortKey = "path" | "live" | "readiness";

export interface OperationQuery {
  search: string;
  tag: string;
  /** Without one, the contract's own order. */
  sort?: { key: SortKey; descending: boolean };
}

const LIVE_ORDER = { contradicted: 0, unconfirmed: 1, verified: 2 };

const SORT_VALUES: Record<SortKey, (operation: OperationResult) => string | number | null> = {
  path: ({ path }) => path,
  live: ({ live }) => (live ? LIVE_ORDER[live] : null),
  readiness: ({ readiness }) => readiness,
};

/** Every word of the search must occur. Operations with no value to sort by come last either way. */
export function selectOperations(operations: OperationResult[], { search, tag, sort }: OperationQuery) {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = ({ method, path, summary = "" }: OperationResult) => {
    const text = `${method} ${path} ${summary}`.toLowerCase();
    return words.every((word) => text.includes(word));
  };
  const rows = operations.filter((row) => (!tag || row.tags.includes(tag)) && (words.length === 0 || matches(row)));
  if (!sort) return rows;

  const sortValue = SORT_VALUES[sort.key];
  return rows.sort((first, second) => {
    const [a, b] = [sortValue(first), sortValue(second)];
    if (a === b) return 0;
    if (a === null || b === null) return a === null ? 1 : -1;
    return a < b === sort.descending ? 1 : -1;
  });
}
