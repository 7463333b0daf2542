import { formatInterval } from "@/lib/monitors/interval";

const UNIT_NAMES: Record<string, string> = { s: "second", m: "minute", h: "hour", d: "day" };

/** "every minute", "every 15 minutes" */
export function everyText(seconds: number): string {
  const short = formatInterval(seconds);
  const [count, unit] = [short.slice(0, -1), UNIT_NAMES[short.slice(-1)]];
  return count === "1" ? `every ${unit}` : `every ${count} ${unit}s`;
}
