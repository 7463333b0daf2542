import type { RuleSettings } from "@/lib/alerts/rules";
import { countBad, type Rule, slide } from "./rule";

/** The nearest-rank p95 is over a limit just when more than a twentieth of the runs are, so no times need be kept. */
export const latency: Rule<RuleSettings["latency"], { limit: number; marks: string }> = {
  observe({ reading: { status, ms }, memory, open }, { p95Ms, of }) {
    if (status !== "up" || ms === null) return { memory };
    const isSlow = ms > p95Ms;
    const marks = slide(memory?.limit === p95Ms ? memory.marks : "", isSlow, of);
    const slow = countBad(marks);
    const kept = marks ? { limit: p95Ms, marks } : undefined;
    if (slow <= of / 20 && !isSlow)
      return { memory: kept, finding: { says: "good", lines: [`The p95 latency is within ${p95Ms} ms again.`] } };
    if (slow <= of / 20 && !open) return { memory: kept };
    const lines = [
      `The p95 latency is over ${p95Ms} ms: ${slow} runs took longer, in a window of ${of}.`,
      `The latest took ${ms} ms.`,
    ];
    return { memory: kept, finding: { says: "bad", lines } };
  },
};
