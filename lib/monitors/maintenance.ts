export const WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"] as const;

/**
 * With `days` it comes every week, and `from` and `to` are times of day: "22:00" to "02:00" ends the day after.
 * Without, it comes once, and they are dates with times. A time with no offset is on the clocks of `timeZone`, or UTC.
 */
export interface MaintenanceWindow {
  days?: (typeof WEEKDAYS)[number][];
  from: string;
  to: string;
  timeZone?: string;
}

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
const WEEK = 7 * DAY;
const A_MONDAY = Date.UTC(1970, 0, 5);
const OFFSET = /(?:Z|[+-]\d\d:\d\d)$/;

const clocks = new Map<string, Intl.DateTimeFormat>();

/** Throws a RangeError for a zone that is not known. */
function clockOf(zone: string): Intl.DateTimeFormat {
  const timeZone = zone.toLowerCase();
  const clock = clocks.get(timeZone) ?? new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });
  clocks.set(timeZone, clock);
  return clock;
}

export function isTimeZone(zone: string): boolean {
  try {
    return Boolean(clockOf(zone));
  } catch {
    return false;
  }
}

/** What the zone's clocks show at a moment, as the milliseconds of that same reading in UTC. */
function wallTime(at: number, zone = "UTC"): number {
  const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(clockOf(zone).format(at)) ?? [];
  return at + (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * MINUTE;
}

/** The moment of one end of a window that comes once. */
export function momentOf(time: string, zone?: string): number {
  if (OFFSET.test(time)) return Date.parse(time);
  const reading = Date.parse(`${time}Z`);
  // The offset is read a second time, because it may change between the first guess and the answer.
  const guess = 2 * reading - wallTime(reading, zone);
  return reading + guess - wallTime(guess, zone);
}

const sinceMidnight = (time: string) => (Number(time.slice(0, -3)) * 60 + Number(time.slice(-2))) * MINUTE;
const modulo = (value: number, by: number) => ((value % by) + by) % by;

function covers({ days, from, to, timeZone }: MaintenanceWindow, at: number): boolean {
  if (!days) return momentOf(from, timeZone) <= at && at < momentOf(to, timeZone);
  const length = modulo(sinceMidnight(to) - sinceMidnight(from), DAY) || DAY;
  const sinceMondayStart = wallTime(at, timeZone) - A_MONDAY - sinceMidnight(from);
  return days.some((day) => modulo(sinceMondayStart - WEEKDAYS.indexOf(day) * DAY, WEEK) < length);
}

/** A window holds its start and not its end. */
export const inMaintenance = (windows: MaintenanceWindow[], at: Date): boolean =>
  windows.some((window) => covers(window, at.getTime()));
