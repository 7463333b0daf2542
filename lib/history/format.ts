import { formatCount, formatDate, formatNumber } from "../format";
import { DAY, HOUR, iso, MINUTE } from "./ranges";

/** Rounded down, so that only a flawless record reads 100%. */
export function formatUptime(uptime: number | null): string {
  if (uptime === null) return "–";
  return uptime === 100 || uptime === 0
    ? `${uptime}%`
    : `${(Math.floor(Math.round(uptime * 1000) / 10) / 100).toFixed(2)}%`;
}

export function formatMs(ms: number | null | undefined): string {
  if (ms === null || ms === undefined) return "–";
  return ms < 9999.5 ? `${formatNumber(Math.round(ms))} ms` : `${formatNumber(ms / 1000)} s`;
}

export function formatDuration(ms: number): string {
  if (ms < MINUTE) return formatCount(Math.round(ms / 1000), "second");
  if (ms < HOUR) return formatCount(Math.round(ms / MINUTE), "minute");
  return ms < DAY
    ? formatCount(Math.round(ms / (HOUR / 10)) / 10, "hour")
    : formatCount(Math.round(ms / (DAY / 10)) / 10, "day");
}

export const lasted = (from: string, to: string): string => formatDuration(Date.parse(to) - Date.parse(from));

/** "2 Jan" */
export const formatDay = (at: string): string => formatDate(at).slice(0, -5);
/** "13:05" */
export const formatClock = (at: string): string => at.slice(11, 16);
/** "2 Jan 2027, 13:05:09" */
export const formatInstant = (at: string): string => `${formatDate(at)}, ${at.slice(11, 19)}`;

/** "2 Jan, 13:00–13:15", or whole days as "2 Jan 2027" and "2 Jan – 4 Jan 2027". */
export function formatPeriod(from: string, to: string): string {
  const last = iso(Date.parse(to) - 1);
  const oneDay = from.slice(0, 10) === last.slice(0, 10);
  if (Date.parse(from) % DAY === 0 && Date.parse(to) % DAY === 0)
    return oneDay ? formatDate(from) : `${formatDay(from)} – ${formatDate(last)}`;
  return `${formatDay(from)}, ${formatClock(from)}${oneDay ? "–" : ` – ${formatDay(to)}, `}${formatClock(to)}`;
}

export const formatRetention = (days: number): string =>
  days > 365 ? formatCount(Math.floor(days / 30.4), "month") : formatCount(days, "day");
