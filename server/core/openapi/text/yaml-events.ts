import type { Event } from "js-yaml";
import { MAX_DEPTH } from "../limits";
import { lineFinder } from "./places";

// Required on first use: most documents are JSON, and a command should not pay for a parser that it does not need.
export const yamlLibrary = (): typeof import("js-yaml") => require("js-yaml");

export interface Events {
  events: Event[];
  /** What the events' offsets refer to. It has the same lines as the text that was given. */
  text: string;
}

/** Past our own limit, so that JSON and YAML are refused at the same depth and in the same words. */
const OPTIONS = { maxDepth: MAX_DEPTH * 2 };
const MAX_REPARSED_CHARACTERS = 10_000_000;
const PADDING = " ".repeat(80);
const ONLY_CLOSERS = /^\s*[\]}][\]},\s]*$/;

export function eventsOf(text: string): Events {
  try {
    return { events: yamlLibrary().parseEvents(text, OPTIONS), text };
  } catch (error) {
    const mended = isUnderIndented(error) && withIndentation(text);
    if (mended) return mended;
    throw error;
  }
}

const isUnderIndented = (error: unknown): boolean =>
  error instanceof yamlLibrary().YAMLException && error.reason === "deficient indentation";

/**
 * People close a bracket under its key and continue a quoted string at the margin. YAML 1.2 forbids both, but most
 * parsers do not. Indentation means nothing in such a line, so adding some changes no value.
 */
function withIndentation(original: string): Events | undefined {
  const { YAMLException, parseEvents } = yamlLibrary();
  const lines = original.split("\n");
  // Guessing the closing brackets all at once saves a parse for each.
  const padded = new Set(lines.flatMap((line, index) => (ONLY_CLOSERS.test(line) ? index : [])));
  const attempts = 3 + MAX_REPARSED_CHARACTERS / Math.max(original.length, 20_000);
  for (let attempt = 0; attempt < attempts; attempt++) {
    const text = lines.map((line, index) => (padded.has(index) ? PADDING + line : line)).join("\n");
    try {
      const parsed = { events: parseEvents(text, OPTIONS), text };
      const wrongGuesses = linesInUnquotedText(parsed).filter((line) => padded.delete(line));
      if (wrongGuesses.length === 0) return parsed;
    } catch (error) {
      if (!(error instanceof YAMLException) || !error.mark) throw error;
      if (attempt === 0 && !isUnderIndented(error)) {
        // With only the brackets mended, this is a fault of its own, and the one worth naming.
        throw new YAMLException(error.reason, {
          ...error.mark,
          position: lines.slice(0, error.mark.line).join("\n").length + 1,
        });
      }
      if (!isUnderIndented(error) || padded.has(error.mark.line)) return undefined;
      padded.add(error.mark.line);
    }
  }
  return undefined;
}

/** The 0-based lines that start inside a block scalar, or inside a plain one. */
function linesInUnquotedText({ events, text }: Events): number[] {
  const { EVENT_ID, SCALAR_STYLE } = yamlLibrary();
  const lineAt = lineFinder(text);
  const lines: number[] = [];
  for (const event of events) {
    if (event.type !== EVENT_ID.SCALAR || event.valueStart < 0) continue;
    if (event.style === SCALAR_STYLE.SINGLE_QUOTED || event.style === SCALAR_STYLE.DOUBLE_QUOTED) continue;
    for (let line = lineAt(event.valueStart - 1); line < lineAt(event.valueEnd - 1); line++) lines.push(line);
  }
  return lines;
}
