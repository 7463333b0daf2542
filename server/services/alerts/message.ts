import { CLOSE_REASONS, type CloseReason, type EventType } from "@/lib/alerts/incidents";
import { RULE_TITLES, type RuleId } from "@/lib/alerts/rules";
import { clip } from "@/lib/clip";

/** What every channel is told, and the `data` of a webhook. */
export interface AlertMessage {
  event: EventType | "test";
  /** The same on every channel. */
  eventId: string;
  at: string;
  /** Holds nothing that a target wrote. */
  title: string;
  /** May quote the target. */
  lines: string[];
  incident: { id: string; rule: RuleId; url: string; openedAt: string; closedReason: CloseReason | null } | null;
  monitor: { id: string | null; name: string; url: string | null } | null;
  receipt: { id: string; url: string } | null;
}

const MAX_LINE = 400;
const MAX_LINES = 21;

/** With no line break, control character or change of direction, text cannot pass for a line of ours. */
export const oneLine = (text: string): string =>
  clip(text.replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]+/gu, " ").trim(), MAX_LINE);

/** The query of an address often holds a key. */
export const tidyLine = (line: string): string => oneLine(line).replace(/(https?:\/\/[^\s?]*)\?\S+/gi, "$1?…");

export function tidyLines(lines: string[]): string[] {
  const kept = lines.slice(0, MAX_LINES).map(tidyLine);
  return lines.length > MAX_LINES ? [...kept, `And ${lines.length - MAX_LINES} more.`] : kept;
}

/** Mail and chat programs make a link of whatever looks like an address. */
export const unlinked = (text: string): string => text.replaceAll("://", "[:]//").replace(/\b(www)\./gi, "$1[.]");

export function titleOf(event: EventType, rule: RuleId, monitorName: string, reason: CloseReason | null): string {
  const name = oneLine(monitorName);
  if (event === "opened") return `${RULE_TITLES[rule]}: ${name}`;
  if (!reason) return `${RULE_TITLES[rule]}, again: ${name}`;
  const state = reason === "recovered" ? "Recovered" : `Closed, ${CLOSE_REASONS[reason].toLowerCase()}`;
  return `${state}: ${name} (${RULE_TITLES[rule].toLowerCase()})`;
}

export function linksOf({ receipt, monitor, incident }: AlertMessage): { text: string; href: string }[] {
  const links = { Receipt: receipt?.url, Monitor: monitor?.url, Incident: incident?.url };
  return Object.entries(links).flatMap(([text, href]) => (href ? [{ text, href }] : []));
}

/** Many messages as one: bad news first, and the first `limit` of them in full. */
export function digestOf(messages: AlertMessage[], limit: number) {
  const bad = messages.filter(({ event }) => event !== "closed");
  const closed = messages.filter(({ event }) => event === "closed");
  const counts = [bad.length > 0 && `${bad.length} open`, closed.length > 0 && `${closed.length} closed`];
  return {
    title: `${messages.length} incidents: ${counts.filter(Boolean).join(", ")}`,
    shown: [...bad, ...closed].slice(0, limit),
    more: messages.length > limit ? `And ${messages.length - limit} more.` : "",
  };
}
