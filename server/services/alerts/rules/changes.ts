import { createHash } from "node:crypto";
import type { RunChange } from "@/lib/monitors/reading";
import { DAY_SECONDS, type Rule } from "./rule";

interface Memory {
  /** Digests of the changes that the open incident has told. */
  told: string[];
  /** Those of them that were not undone. Null when an undoing is no longer taken for a recovery. */
  standing: string[] | null;
  last: number;
}

const MAX_REMEMBERED = 40;

const digestOf = (text: string) => createHash("sha256").update(text).digest("base64url").slice(0, 7);

/** The change of type that this one would undo. */
const opposite = (text: string) => text.replace(/ was ([a-z ]+), and is now ([a-z ]+)\.$/, " was $2, and is now $1.");

function take(before: Memory | undefined, texts: string[], at: number): { memory: Memory; untold: string[] } {
  const told = new Set(before?.told);
  const standing = new Set(before?.standing);
  const untold: string[] = [];
  for (const text of texts) {
    const [own, undone] = [digestOf(text), digestOf(opposite(text))];
    if (own !== undone && standing.delete(undone)) continue;
    if (!told.has(own) && !told.has(undone)) untold.push(text);
    told.add(own);
    standing.add(own);
  }
  const isTracked = before?.standing !== null && standing.size <= MAX_REMEMBERED;
  return {
    memory: { told: [...told].slice(-MAX_REMEMBERED), standing: isTracked ? [...standing] : null, last: at },
    untold,
  };
}

/**
 * A change shows in one run alone, so its incident closes when it is undone or after a day with no other. An API that
 * flips between two versions recovers once; the next incident stays open, and tells no change twice.
 */
function changeRule(type: RunChange["type"]): Rule<object, Memory> {
  return {
    observe({ reading, memory: before, at, open }) {
      const texts = reading.changes.filter((change) => change.type === type).map(({ text }) => text);
      const isRecent = before !== undefined && at - before.last < DAY_SECONDS;
      const known = open || isRecent ? before : undefined;
      const { memory, untold } = texts.length > 0 ? take(known, texts, at) : { memory: known, untold: [] };
      if (memory?.standing?.length === 0)
        return { memory, finding: { says: "good", lines: ["The change has been undone."] } };
      if (texts.length > 0) return { memory, finding: { says: untold.length > 0 ? "news" : "bad", lines: untold } };
      if (!open || isRecent) return { memory };
      const lines = ["There has been no further change for a day. The change itself may still stand."];
      return { finding: { says: "over", reason: "settled", lines } };
    },
    afterClosing: ({ last }, reason) => (reason === "recovered" ? { told: [], standing: null, last } : undefined),
  };
}

export const breaking = changeRule("breaking");
export const drift = changeRule("shape");
