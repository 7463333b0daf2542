import { createHash } from "node:crypto";
import type { RunChange } from "@/lib/monitors/reading";
import { DAY_SECONDS, type Rule } from "./rule";

const MAX_REMEMBERED = 40;

const digestOf = (text: string) => createHash("sha256").update(text).digest("base64url").slice(0, 7);

/**
 * A change shows in one run alone and has no recovery, so its incident closes after a day with no other. While it is
 * open, a change that was already told, as from an API that flips between two versions, is not told again.
 */
function changeRule(type: RunChange["type"]): Rule<object, { told: string[]; last: number }> {
  return {
    observe({ reading, memory, at, open }) {
      const texts = reading.changes.filter((change) => change.type === type).map(({ text }) => text);
      if (texts.length > 0) {
        const told = memory?.told ?? [];
        const lines = texts.filter((text) => !told.includes(digestOf(text)));
        return {
          memory: { told: [...told, ...lines.map(digestOf)].slice(-MAX_REMEMBERED), last: at },
          finding: { says: lines.length > 0 ? "news" : "bad", lines },
        };
      }
      if (!open || (memory && at - memory.last < DAY_SECONDS)) return { memory };
      const lines = ["There has been no further change for a day. The change itself may still stand."];
      return { finding: { says: "over", reason: "settled", lines } };
    },
  };
}

export const breaking = changeRule("breaking");
export const drift = changeRule("shape");
