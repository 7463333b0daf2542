import { formatClock, formatDay, formatInstant, formatPeriod } from "./format";
import { DAY, HOUR, iso, MINUTE } from "./ranges";
import type { Gap, History, Point } from "./schemas";

/** A point's or a gap's place on a chart. `left` and `width` are shares of the whole. */
export interface Column {
  at: string;
  title: string;
  left: number;
  width: number;
  point?: Point;
  gap?: Gap["reason"];
}

/** Among single runs, gaps together take at most this many times the room of the runs. */
const MOST_GAP_ROOM = 3;

/** Buckets keep to the scale of time. Single runs are spaced evenly, so that two made seconds apart stay distinct. */
export function columnsOf({ points, gaps, bucketSeconds, everySeconds }: History): Column[] {
  const unit = (bucketSeconds ?? everySeconds) * 1000;
  const lengthOf = ({ from, to }: Gap) => (Date.parse(to) - Date.parse(from)) / unit;
  const idle = gaps.reduce((sum, gap) => sum + lengthOf(gap), 0);
  const scale = bucketSeconds ? 1 : Math.min(1, (MOST_GAP_ROOM * points.length) / idle);
  const weighed = [
    ...points.map((point) => ({
      at: point.at,
      title: bucketSeconds ? formatPeriod(point.at, iso(Date.parse(point.at) + unit)) : formatInstant(point.at),
      width: 1,
      point,
    })),
    ...gaps.map((gap) => ({
      at: gap.from,
      title: formatPeriod(gap.from, gap.to),
      width: Math.max(0.5, lengthOf(gap) * scale),
      gap: gap.reason,
    })),
  ].sort((a, b) => Date.parse(a.at) - Date.parse(b.at));

  const whole = weighed.reduce((sum, { width }) => sum + width, 0);
  let filled = 0;
  return weighed.map((column) => {
    filled += column.width;
    return { ...column, left: (filled - column.width) / whole, width: column.width / whole };
  });
}

export const middleOf = ({ left, width }: Column): number => left + width / 2;

const TICK_UNITS = [
  1,
  MINUTE,
  5 * MINUTE,
  15 * MINUTE,
  HOUR,
  3 * HOUR,
  6 * HOUR,
  DAY,
  2 * DAY,
  7 * DAY,
  14 * DAY,
  28 * DAY,
  56 * DAY,
];
const MOST_TICKS = 8;
const TICK_ROOM = 0.11;

/** Labels for the points at which a round time begins. */
export function ticksOf(columns: Column[]): { position: number; label: string }[] {
  const dated = columns.filter(({ point }) => point);
  const times = dated.map(({ at }) => Date.parse(at));
  const span = (times.at(-1) ?? 0) - (times[0] ?? 0);
  const unit = dated.length <= MOST_TICKS ? 1 : (TICK_UNITS.find((each) => span / each <= MOST_TICKS) ?? 56 * DAY);
  const ticks: ReturnType<typeof ticksOf> = [];
  for (const [index, column] of dated.entries()) {
    const [time = 0, before = time - 1] = [times[index], times[index - 1]];
    const position = middleOf(column);
    const crowded = position - (ticks.at(-1)?.position ?? -TICK_ROOM / 1.5) < TICK_ROOM;
    if (crowded || Math.floor(time / unit) === Math.floor(before / unit)) continue;
    const clock = span < 10 * MINUTE ? column.at.slice(11, 19) : formatClock(column.at);
    ticks.push({ position, label: span > 2 * DAY || time % DAY === 0 ? formatDay(column.at) : clock });
  }
  return ticks;
}
