import { createHash } from "node:crypto";
import { MAX_RUN_CHANGES, type RunChange } from "@/lib/monitors/reading";
import { DAY_SECONDS, type Rule, SETTLE_DAYS } from "./rule";

interface Memory {
  /** Digests of the changes that the open incident has told. */
  told: string[];
  /** By the digest of what is broken: that of the state which its callers were written for. */
  standing: Record<string, string>;
  last: number;
  /** Set when it broke within a day of recovering: the runs since its last change. */
  calm?: number;
}

const MAX_TOLD = 40;
const CALM_RUNS = 20;
/** Stands for the changes that there was no room to follow, which are never known to be undone. */
const UNFOLLOWED = "more";

const digestOf = (text: string) => createHash("sha256").update(text).digest("base64url").slice(0, 7);
const subjectOf = ({ move, text }: RunChange) => digestOf(move?.subject ?? text);

const stands = ({ standing }: Memory) => Object.keys(standing).length > 0;
const isWorthKeeping = (memory: Memory, at: number) =>
  at - memory.last < (stands(memory) ? SETTLE_DAYS : 1) * DAY_SECONDS;

/** Going back to a state that was accepted as gone breaks callers anew, so only what still stands can be undone. */
function take(before: Memory | undefined, changes: RunChange[], type: RunChange["type"], at: number) {
  const standing = new Map(Object.entries(before?.standing ?? {}));
  const restores = (change: RunChange) =>
    change.move?.to.some((state) => digestOf(state) === standing.get(subjectOf(change)));
  const undone = new Set(changes.filter(restores).map(subjectOf));
  const broken = changes.filter((change) => change.type === type && !undone.has(subjectOf(change)));
  if (undone.size === 0 && broken.length === 0) return undefined;

  for (const subject of undone) standing.delete(subject);
  for (const change of broken) {
    const subject = subjectOf(change);
    if (standing.has(subject)) continue;
    standing.set(standing.size < MAX_RUN_CHANGES ? subject : UNFOLLOWED, change.move ? digestOf(change.move.from) : "");
  }
  const untold = broken.map(({ text }) => text).filter((text) => !before?.told.includes(digestOf(text)));
  const memory: Memory = {
    told: [...(before?.told ?? []), ...untold.map(digestOf)].slice(-MAX_TOLD),
    standing: Object.fromEntries(standing),
    last: at,
    calm: before?.calm === undefined ? undefined : 0,
  };
  return { memory, untold, isBad: broken.length > 0 };
}

/**
 * A change shows in one run alone, so its incident stays open until every change is undone. An API that flips between
 * two versions recovers at once only the first time; the next incident waits for calm, and tells no change twice.
 */
function changeRule(type: RunChange["type"]): Rule<object, Memory> {
  return {
    observe({ reading, memory: before, at, open }) {
      const known = open || (before && isWorthKeeping(before, at)) ? before : undefined;
      const taken = take(known, reading.changes, type, at);
      if (taken?.isBad) {
        const { memory, untold } = taken;
        return { memory, finding: { says: untold.length > 0 ? "news" : "bad", lines: untold } };
      }
      const memory = taken?.memory ?? known;
      if (!open || !memory) return { memory };

      const quiet = at - memory.last;
      if (stands(memory)) {
        if (quiet < SETTLE_DAYS * DAY_SECONDS) return { memory };
        const lines = [`The change was not undone in ${SETTLE_DAYS} days, so it now counts as how the API is.`];
        return { finding: { says: "over", reason: "settled", lines } };
      }
      if (memory.calm !== undefined && memory.calm < CALM_RUNS && quiet < DAY_SECONDS)
        return { memory: { ...memory, calm: memory.calm + 1 } };
      return { memory, finding: { says: "good", lines: ["Every change has been undone."] } };
    },
    afterClosing({ standing, last }, reason) {
      if (reason === "recovered") return { told: [], standing: {}, last, calm: 0 };
      // Nobody accepted the change, so its mending during the pause is no new one.
      return reason === "paused" ? { told: [], standing, last } : undefined;
    },
  };
}

export const breaking = changeRule("breaking");
export const drift = changeRule("shape");
