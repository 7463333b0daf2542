import { useVirtualizer } from "@tanstack/react-virtual";
import { useRef } from "react";
import type { OperationResult } from "@/lib/grade/result";
import { Meter } from "../charts/meter";
import { StatusMark } from "../ui/status-mark";
import { toneOfScore } from "./grade-tone";
import type { OperationQuery, SortKey } from "./operation-rows";

const ROW_HEIGHT = 56;
/** Ends halfway through a row, to show that there are more. */
const VIEW_HEIGHT = 570;

const LIVE = {
  verified: { status: "pass", title: "Verified" },
  contradicted: { status: "fail", title: "Contradicted" },
  unconfirmed: { status: "unknown", title: "Unconfirmed" },
} as const;

const COLUMNS: { key: SortKey; title: string; className?: string }[] = [
  { key: "path", title: "Operation" },
  { key: "live", title: "Live", className: "w-12 sm:w-36" },
  { key: "readiness", title: "Readiness", className: "w-26 text-right sm:w-40" },
];

function Cells({ operation, probed }: { operation: OperationResult; probed: boolean }) {
  const { method, path, summary, list, live, readiness } = operation;
  return (
    <>
      <td>
        <p title={path} className="line-clamp-3 font-mono text-xs/4 break-all sm:line-clamp-1 sm:text-[0.8125rem]/5">
          <b>{method}</b> {path} {list && <span className="tag py-0 max-sm:hidden">list</span>}
        </p>
        <p className="truncate text-xs text-muted max-sm:hidden">{summary}</p>
      </td>
      {probed && (
        <td>
          {live && (
            <p className="flex items-center gap-2">
              <StatusMark status={LIVE[live].status} label="" />
              <span className="max-sm:sr-only">{LIVE[live].title}</span>
            </p>
          )}
        </td>
      )}
      <td>
        <p className="flex items-center justify-end gap-3 tabular-nums">
          {readiness !== null && (
            <Meter value={readiness} tone={toneOfScore(readiness)} className="flex-1 max-sm:hidden" />
          )}
          <span className="w-10 text-right whitespace-nowrap">{readiness === null ? "n/a" : `${readiness}%`}</span>
        </p>
      </td>
    </>
  );
}

interface OperationTableProps {
  rows: OperationResult[];
  /** Whether to show what live calls found. */
  probed: boolean;
  sort: OperationQuery["sort"];
  onSort: (sort: OperationQuery["sort"]) => void;
}

/** Only the rows in view are in the page; empty rows stand in for the rest. */
export function OperationTable({ rows, probed, sort, onSort }: OperationTableProps) {
  const scroller = useRef<HTMLElement>(null);
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    initialRect: { width: 0, height: VIEW_HEIGHT },
    overscan: 4,
  });
  const items = virtualizer.getVirtualItems();
  const above = items[0]?.start ?? 0;
  const below = virtualizer.getTotalSize() - (items.at(-1)?.end ?? 0);

  function sortBy(key: SortKey) {
    onSort({ key, descending: sort?.key === key && !sort.descending });
    scroller.current?.scrollTo({ top: 0 });
  }

  return (
    <section
      ref={scroller}
      aria-label="Table of operations"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be within the keyboard's reach
      tabIndex={0}
      style={{ maxHeight: VIEW_HEIGHT }}
      className="relative overflow-y-auto -outline-offset-2 [overflow-anchor:none]"
    >
      <table aria-rowcount={rows.length + 1} className="data-table table-fixed [&_td]:py-0 [&_td]:align-middle">
        <thead className="sticky top-0 z-1 bg-surface shadow-[0_1px_var(--color-line)]">
          <tr aria-rowindex={1}>
            {COLUMNS.filter(({ key }) => probed || key !== "live").map(({ key, title, className }) => {
              const order = sort?.key !== key ? undefined : sort.descending ? "descending" : "ascending";
              return (
                <th key={key} scope="col" aria-sort={order} className={className}>
                  <button
                    type="button"
                    onClick={() => sortBy(key)}
                    className="-my-1 cursor-pointer py-1 hover:text-ink"
                  >
                    {title} <span aria-hidden>{order === "ascending" ? "↑" : order ? "↓" : "↕"}</span>
                  </button>
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody>
          {above > 0 && <tr style={{ height: above }} />}
          {items.map(({ key, index }) => (
            <tr key={key} aria-rowindex={index + 2} style={{ height: ROW_HEIGHT }}>
              {rows[index] && <Cells operation={rows[index]} probed={probed} />}
            </tr>
          ))}
          {below > 0 && <tr style={{ height: below }} />}
        </tbody>
      </table>
    </section>
  );
}
