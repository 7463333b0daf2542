export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export const RANGES = {
  "24h": { title: "24 hours", days: 1 },
  "7d": { title: "7 days", days: 7 },
  "30d": { title: "30 days", days: 30 },
  "90d": { title: "90 days", days: 90 },
  all: { title: "All", days: Number.POSITIVE_INFINITY },
} as const;

export type RangeId = keyof typeof RANGES;
export const RANGE_IDS = Object.keys(RANGES) as RangeId[];

/** The most points that a chart is given, but for a part of a bucket at its start. */
export const MAX_POINTS = 120;

const WIDTHS = [
  ...[1, 2, 5, 10, 15, 30].map((minutes) => minutes * MINUTE),
  ...[1, 2, 3, 6, 12].map((hours) => hours * HOUR),
  ...[1, 2, 3].map((days) => days * DAY),
];

/** No bucket is narrower than the interval, or a healthy monitor would leave some empty. */
export const bucketWidth = (span: number, interval: number, points: number): number =>
  WIDTHS.find((width) => width >= interval && span / width <= points) ??
  Math.ceil(Math.max(span / points, interval) / DAY) * DAY;

export const iso = (time: number): string => new Date(time).toISOString();
