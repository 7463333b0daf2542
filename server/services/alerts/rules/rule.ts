import type { CloseReason } from "@/lib/alerts/incidents";
import type { Reading } from "@/lib/monitors/reading";

/**
 * What a rule makes of one run. `bad` opens an incident, and `news` does that or adds to the open one. `good` counts
 * towards recovery, and `over` closes at once.
 */
export type Finding =
  { says: "bad" | "news" | "good"; lines: string[] } | { says: "over"; reason: CloseReason; lines: string[] };

export interface Observation<Memory> {
  /** Never an inconclusive one, unless the rule `seesInconclusive`. */
  reading: Reading;
  /** In seconds since the epoch. */
  at: number;
  open: boolean;
  memory: Memory | undefined;
}

/** Pure. Its memory is stored with every run, so it keeps none while all is well if it can. */
export interface Rule<Settings = unknown, Memory = unknown> {
  seesInconclusive?: true;
  observe(observation: Observation<Memory>, settings: Settings): { memory?: Memory; finding?: Finding };
  /** What it still knows once its incident has closed; nothing unless given. */
  afterClosing?(memory: Memory, reason: CloseReason): Memory | undefined;
}

export const DAY_SECONDS = 86_400;
/** What has been worse for this long is how the API now is. */
export const SETTLE_DAYS = 30;

/** The last `size` runs as a 1 for each bad one, without the good ones before the first bad one. */
export const slide = (marks: string | undefined, bad: boolean, size: number): string =>
  `${marks ?? ""}${bad ? 1 : 0}`.slice(-size).replace(/^0+/, "");

export const countBad = (marks: string): number => marks.replaceAll("0", "").length;
