const UNITS = { d: 86_400, h: 3600, m: 60, s: 1 };
const PART = /(\d+(?:\.\d+)?) ?(d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?) ?/gy;

export const MAX_INTERVAL_SECONDS = UNITS.d;

/** The seconds in "30s", "5m", "1h30m" or "15 minutes"; undefined for anything else. */
export function parseInterval(typed: string): number | undefined {
  const text = typed.trim().toLowerCase();
  const parts = [...text.matchAll(PART)];
  if (text === "" || parts.map(([part]) => part).join("") !== text) return undefined;
  return Math.round(
    parts.reduce((sum, [, count, unit = ""]) => sum + Number(count) * UNITS[unit[0] as keyof typeof UNITS], 0),
  );
}

/** In the largest unit that divides it: "90s", "5m", "1d". */
export function formatInterval(seconds: number): string {
  const [unit, length] = Object.entries(UNITS).find(([, each]) => seconds % each === 0) ?? ["s", 1];
  return `${seconds / length}${unit}`;
}
