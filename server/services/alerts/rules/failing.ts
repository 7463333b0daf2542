import type { RuleSettings } from "@/lib/alerts/rules";
import { countBad, type Rule, slide } from "./rule";

export const failing: Rule<RuleSettings["failing"], string> = {
  observe({ reading: { status, summary }, memory, open }, { failures, of }) {
    const marks = slide(memory, status === "down", of);
    if (status === "up") return { memory: marks || undefined, finding: { says: "good", lines: [summary] } };
    const failed = countBad(marks);
    if (!open && failed < failures) return { memory: marks };
    const tally = failed === marks.length ? `The last ${failed} runs` : `${failed} of the last ${marks.length} runs`;
    return { memory: marks, finding: { says: "bad", lines: failed > 1 ? [summary, `${tally} failed.`] : [summary] } };
  },
};
