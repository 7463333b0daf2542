// A fixed locale and zone, so that a cached page reads the same on the server and in every browser.
const NUMBER = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });
const RELATIVE = new Intl.RelativeTimeFormat("en");
const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
const AGE_UNITS = [
  ["year", 365 * DAY],
  ["month", 30 * DAY],
  ["day", DAY],
  ["hour", 60 * MINUTE],
  ["minute", MINUTE],
] as const;

export const formatNumber = (value: number): string => NUMBER.format(value);

/** "1 operation", "1,204 operations" */
export const formatCount = (count: number, noun: string): string =>
  `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;

/** Always to one decimal, so that a column of them lines up. */
export const formatPoints = (points: number): string => points.toFixed(1);

/** An address without its origin, when that is `home`'s and so goes without saying. */
export function shortUrl(url: string, home: string): string {
  const [originOfUrl, originOfHome] = [url, home].map((address) => /^https?:\/\/[^/?]+/.exec(address)?.[0]);
  return originOfUrl && originOfUrl === originOfHome ? url.slice(originOfUrl.length) || "/" : url;
}

export function formatBytes(bytes: number): string {
  if (bytes < 1000) return formatCount(bytes, "byte");
  return bytes < 999_500 ? `${Math.round(bytes / 1000)} kB` : `${formatNumber(bytes / 1e6)} MB`;
}

/** "2 Jan 2027" */
export function formatDate(iso: string): string {
  const date = new Date(iso);
  return `${date.getUTCDate()} ${MONTHS[date.getUTCMonth()]} ${date.getUTCFullYear()}`;
}

/** "2 Jan 2027, 13:05 UTC" */
export const formatMoment = (iso: string): string =>
  `${formatDate(iso)}, ${new Date(iso).toISOString().slice(11, 16)} UTC`;

/** "3 hours ago". A moment ahead of a slow clock is "just now". */
export function formatAge(iso: string, now: number): string {
  const age = now - Date.parse(iso);
  const unit = AGE_UNITS.find(([, length]) => age >= length);
  return unit ? RELATIVE.format(-Math.floor(age / unit[1]), unit[0]) : "just now";
}
