"use client";

import { CartesianGrid, Line, LineChart, ReferenceArea, ReferenceLine, XAxis, YAxis } from "recharts";
import { type Column, middleOf } from "@/lib/history/columns";
import type { Point } from "@/lib/history/schemas";
import { AXIS_WIDTH } from "./plot-looks";

export interface Series {
  name: string;
  colour: string;
  dash?: string;
  of(point: Point): number | null | undefined;
  /** A point that is always marked, in this colour or as a ring. */
  mark?(point: Point): { fill: string; stroke: string } | undefined;
}

interface LinesProps {
  columns: Column[];
  series: Series[];
  domain?: [number, number];
  /** The vertical axis, which is left out without it. */
  axis?: { ticks?: number[]; format(value: number): string };
  /** Tinted stretches of the vertical axis. */
  bands?: { from: number; to: number; colour: string }[];
  threshold?: { value: number; label: string };
  /** Upright rules, at shares of the width. */
  marks?: { position: number; label: string }[];
}

/** Up to this many points, each has a dot. */
const FEW = 40;
const LABEL = { fontSize: 12, fill: "var(--color-muted)" };

interface DotProps {
  columns: Column[];
  series: Series;
  radius: number;
  /** The chart adds these three. */
  cx?: number;
  cy?: number;
  index?: number;
}

function Dot({ columns, series: { colour, of, mark }, radius, cx, cy, index = 0 }: DotProps) {
  const [before, point, after] = [-1, 0, 1].map((by) => columns[index + by]?.point);
  const drawn = (each?: Point) => each && typeof of(each) === "number";
  const marked = point && mark?.(point);
  const alone = !drawn(before) && !drawn(after);
  if (!drawn(point) || !(marked || alone || columns.length <= FEW)) return null;
  return <circle cx={cx} cy={cy} r={radius} strokeWidth={1.5} fill={colour} {...marked} />;
}

/** A line stops at a gap, and at a point that has no value. */
export default function Lines({ columns, series, domain, axis, bands, threshold, marks }: LinesProps) {
  const rows = columns.map((column) => ({
    x: middleOf(column),
    ...Object.fromEntries(series.map(({ name, of }) => [name, (column.point && of(column.point)) ?? null])),
  }));

  return (
    <LineChart
      responsive
      data={rows}
      accessibilityLayer={false}
      margin={{ top: 6, right: 0, bottom: 6, left: 0 }}
      style={{ width: "100%", height: "100%" }}
      className="[&_svg]:overflow-visible"
    >
      {axis && <CartesianGrid vertical={false} syncWithTicks stroke="var(--color-line)" />}
      <XAxis hide type="number" dataKey="x" domain={[0, 1]} />
      <YAxis
        hide={!axis}
        width={AXIS_WIDTH}
        domain={domain ?? [0, "auto"]}
        ticks={axis?.ticks}
        tickFormatter={axis?.format}
        tick={LABEL}
        tickSize={0}
        tickMargin={6}
        interval={0}
        niceTicks={domain ? "none" : "snap125"}
        allowDecimals={false}
        axisLine={false}
      />
      {bands?.map(({ from, to, colour }) => (
        <ReferenceArea key={from} y1={from} y2={to} fill={colour} fillOpacity={0.07} />
      ))}
      {threshold && (
        <ReferenceLine
          y={threshold.value}
          ifOverflow="extendDomain"
          stroke="var(--color-bad)"
          strokeDasharray="5 4"
          label={{ ...LABEL, value: threshold.label, position: "insideTopLeft", fill: "var(--color-bad)" }}
        />
      )}
      {marks?.map(({ position, label }) => (
        <ReferenceLine
          key={position}
          x={position}
          stroke="var(--color-edge)"
          strokeDasharray="3 3"
          label={
            axis && { ...LABEL, value: label, position: position > 0.7 ? "insideBottomRight" : "insideBottomLeft" }
          }
        />
      ))}
      {series.map((each) => (
        <Line
          key={each.name}
          dataKey={each.name}
          stroke={each.colour}
          strokeWidth={each.dash ? 1.25 : 1.75}
          strokeDasharray={each.dash}
          strokeLinejoin="round"
          dot={<Dot columns={columns} series={each} radius={axis ? 3.5 : 2} />}
          activeDot={false}
          isAnimationActive={false}
        />
      ))}
    </LineChart>
  );
}
