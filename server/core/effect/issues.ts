import type { Difference, EffectInput } from "@/lib/effect/result";
import { arrayOf, isObject, type JsonObject, objectOf, textOf } from "@/lib/json";
import { difference, type Entry, hasMarker, type Shortfall, unreadable } from "./adapter";

export interface ExpectedIssue {
  title?: string;
  required_labels?: string[];
  state?: "open" | "closed";
}

const QUOTED_LINE = /^ {0,3}>.*$/gm;

const tidy = (text: unknown) => (textOf(text) ?? "").trim().normalize();
const labelKey = (name: unknown) => tidy(name).toLowerCase();

function differencesOf(issue: JsonObject, { title, required_labels = [], state }: ExpectedIssue): Difference[] {
  const labels = arrayOf(issue.labels).map((label) => (isObject(label) ? label.name : label));
  const present = new Set(labels.map(labelKey));
  const missing = required_labels.filter((name) => !present.has(labelKey(name)));
  return [
    title !== undefined && tidy(issue.title) !== tidy(title) && difference("title", title, issue.title),
    missing.length > 0 && difference("required_labels", missing, labels),
    state !== undefined && issue.state !== state && difference("state", state, issue.state),
  ].filter((found) => found !== false);
}

function entryOf(issue: JsonObject, { marker, expected }: EffectInput): Entry {
  const entry = { id: `#${issue.number}`, value: issue };
  const [title, body] = [textOf(issue.title) ?? "", textOf(issue.body) ?? ""];
  // A pull request that closes an issue often repeats its text.
  if (issue.pull_request || !hasMarker(`${title}\n${body}`, marker)) return entry;
  const quoted = !hasMarker(`${title}\n${body.replace(QUOTED_LINE, "")}`, marker);
  const url = textOf(issue.html_url) ?? null;
  return { ...entry, marked: { url, quoted, differences: differencesOf(issue, expected) } };
}

export function readIssues(list: unknown, input: EffectInput): Entry[] | Shortfall {
  if (!Array.isArray(list) || !list.every((issue) => Number.isInteger(objectOf(issue).number)))
    return unreadable("The reply is not a list of issues.");
  return list.map((issue) => entryOf(issue, input));
}
