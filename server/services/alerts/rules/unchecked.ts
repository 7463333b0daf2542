import type { RuleSettings } from "@/lib/alerts/rules";
import type { Rule } from "./rule";

const PATIENCE_SECONDS = 3600;

/** A monitor that can no longer tell, as when its OAuth client was revoked, would otherwise be silent for ever. */
export const unchecked: Rule<RuleSettings["unchecked"], number> = {
  seesInconclusive: true,
  observe({ reading: { status, summary }, at, memory: since = at }) {
    if (status !== "inconclusive") return { finding: { says: "over", reason: "recovered", lines: [summary] } };
    if (at - since < PATIENCE_SECONDS) return { memory: since };
    const lines = [summary, "No run has had a verdict for an hour or more. The API itself may be well."];
    return { memory: since, finding: { says: "bad", lines } };
  },
};
