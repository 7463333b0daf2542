"use client";

import { type PointerEvent, useState } from "react";
import { formatCount, formatDate } from "@/lib/format";
import { formatUptime } from "@/lib/history/format";
import { DAY, iso } from "@/lib/history/ranges";
import { percent } from "../charts/plot-looks";
import { DAY_LOOKS } from "./looks";

/** A day's uptime, or why it has none. A page holds thousands, so they are sent as no more than this. */
type Day = number | "maintenance" | "none";

function lookOf(day: Day) {
  if (typeof day === "string") return DAY_LOOKS[day];
  if (day === 100) return DAY_LOOKS.whole;
  return day >= 99 ? DAY_LOOKS.dented : DAY_LOOKS.broken;
}

export function DayBars({ from, days }: { from: string; days: Day[] }) {
  const [pointed, point] = useState<number>();
  const dateOf = (index: number) => iso(Date.parse(from) + index * DAY);
  const describe = (index: number, day = days[index] ?? "none") =>
    `${formatDate(dateOf(index))}: ${typeof day === "string" ? lookOf(day).title : `${formatUptime(day)} uptime`}`;
  const label = [
    `${formatCount(days.filter((day) => day === 100).length, "day")} with no downtime`,
    `${formatCount(days.filter((day) => day === "none").length, "day")} with no data`,
    ...days.flatMap((day, index) => (day === 100 || day === "none" ? [] : [describe(index)])),
  ].join("; ");

  function follow({ clientX, currentTarget }: PointerEvent) {
    const box = currentTarget.getBoundingClientRect();
    point(Math.max(0, Math.min(days.length - 1, Math.floor(((clientX - box.left) / box.width) * days.length))));
  }

  const middle = ((pointed ?? 0) + 0.5) / days.length;
  return (
    <div
      role="img"
      aria-label={label}
      className="relative flex h-9 touch-pan-y items-end gap-px *:flex-1 *:rounded-xs sm:gap-0.5"
      onPointerMove={follow}
      onPointerDown={follow}
      onPointerLeave={() => point(undefined)}
    >
      {days.map((day, index) => (
        <i
          key={dateOf(index)}
          className={index === pointed ? `${lookOf(day).bar} outline outline-ink` : lookOf(day).bar}
        />
      ))}
      {pointed !== undefined && (
        <span
          style={{ left: percent(middle), translate: percent(-middle) }}
          className="pointer-events-none absolute bottom-full mb-1.5 bg-ink px-2 text-xs/6 whitespace-nowrap text-paper"
        >
          {describe(pointed)}
        </span>
      )}
    </div>
  );
}
