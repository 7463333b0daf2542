"use client";

import { type KeyboardEvent, type PointerEvent, type ReactNode, useState } from "react";
import { type Column, middleOf, ticksOf } from "@/lib/history/columns";
import type { Point } from "@/lib/history/schemas";
import { cx } from "../ui/cx";
import { AXIS_WIDTH, GAP_LOOKS, OUTAGE, percent } from "./plot-looks";

/** What a chart says of one point, and the run that it opens. */
export interface PointFacts {
  facts: [name: string, value: string][];
  receiptId: string | null | undefined;
}

interface TimePlotProps {
  label: string;
  columns: Column[];
  describe(point: Point): PointFacts;
  /** Sets the height. */
  className: string;
  /** With no axes. */
  small?: boolean;
  /** The drawing, which fills the plot and the room of its vertical axis. */
  children: ReactNode;
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, PageUp: -10, PageDown: 10, Home: -1e6, End: 1e6 };

/** What every chart of runs shares: its gaps and times, and one link that the pointer or the arrow keys move from point to point. */
export function TimePlot({ label, columns, describe, className, small, children }: TimePlotProps) {
  // Held by time, so that the choice stays put when the page refreshes with a new run.
  const [chosenAt, choose] = useState<string>();
  const [shown, show] = useState(false);
  const column = columns.find(({ at }) => at === chosenAt) ?? columns.findLast(({ point }) => point);
  if (!column) return null;
  const { facts, receiptId }: PointFacts = column.point
    ? describe(column.point)
    : { facts: [[GAP_LOOKS[column.gap ?? "no-data"].title, ""]], receiptId: null };
  const spoken = `${column.title} UTC: ${facts.map((fact) => fact.join(" ").trim()).join(", ")}`;
  const middle = middleOf(column);

  function follow({ clientX, currentTarget }: PointerEvent) {
    const box = currentTarget.getBoundingClientRect();
    const share = (clientX - box.left) / box.width;
    choose(columns.findLast(({ left }) => left <= Math.max(share, 0))?.at);
    show(true);
  }

  const step = (event: KeyboardEvent) => {
    if (event.key === "Escape") show(false);
    const by = STEPS[event.key];
    if (by === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    choose(columns[Math.min(columns.length - 1, Math.max(0, columns.indexOf(column) + by))]?.at);
    show(true);
  };

  const inset = { left: small ? 0 : AXIS_WIDTH };
  return (
    <div className={cx("relative", !small && "mb-6", className)}>
      <div aria-hidden className="absolute inset-y-0 right-0" style={inset}>
        {columns.map(
          ({ at, gap, left, width }) =>
            gap && (
              <div
                key={at}
                className={cx("absolute inset-y-0", GAP_LOOKS[gap].fill)}
                style={{ left: percent(left), width: percent(width) }}
              />
            ),
        )}
        {columns.map(
          (column) =>
            column.point?.uptime === 0 && (
              <div
                key={column.at}
                className={cx("absolute inset-y-0 max-w-12 -translate-x-1/2", OUTAGE.fill)}
                style={{ left: percent(middleOf(column)), width: percent(column.width) }}
              />
            ),
        )}
        {!small &&
          ticksOf(columns).map(({ position, label }, index) => (
            <span
              key={position}
              style={{ left: percent(position), translate: position > 0.96 ? "-90%" : "-50%" }}
              className={cx(
                "absolute top-full mt-1.5 text-xs whitespace-nowrap text-muted tabular-nums",
                index % 2 === 1 && "max-sm:hidden",
              )}
            >
              {label}
            </span>
          ))}
      </div>
      <div aria-hidden className="absolute inset-0">
        {children}
      </div>
      <div className="absolute inset-y-0 right-0" style={inset}>
        <a
          href={receiptId ? `/r/${receiptId}` : "#runs"}
          aria-label={`${label}. ${spoken}. Arrow keys move, Enter opens the run.`}
          className={cx("absolute inset-0 touch-pan-y rounded-xs", !receiptId && "cursor-default")}
          draggable={false}
          onClick={(event) => receiptId || event.preventDefault()}
          onPointerMove={follow}
          onPointerDown={follow}
          onPointerLeave={() => show(false)}
          onFocus={() => show(true)}
          onBlur={() => show(false)}
          onKeyDown={step}
        >
          {shown && <span className="absolute inset-y-0 w-px bg-ink/60" style={{ left: percent(middle) }} />}
        </a>
        <p aria-live="polite" className="sr-only">
          {shown && chosenAt && spoken}
        </p>
        {shown && (
          <div
            aria-hidden
            style={{ left: percent(middle), translate: `${percent(-middle)} 0` }}
            className="pointer-events-none absolute bottom-full z-10 mb-1.5 w-max min-w-36 rounded-md border bg-surface px-3 py-2 text-xs/5 shadow-lg"
          >
            <p className="font-medium">{column.title} UTC</p>
            {facts.map(([name, value]) => (
              <p key={name} className="flex justify-between gap-6">
                <span className="text-muted">{name}</span>
                <span className="tabular-nums">{value}</span>
              </p>
            ))}
          </div>
        )}
      </div>
    </div>
  );
}
