import type { RuleSettings } from "@/lib/alerts/rules";
import { formatMoment } from "@/lib/format";
import { DAY_SECONDS, type Rule } from "./rule";

interface Memory {
  /** The end of the latest certificate that was seen within the warning period. */
  ends: number;
  /** A shorter warning period, in seconds, for a host whose new certificates begin inside the usual one. */
  brief?: number;
  /** The end of a certificate that the owner knows about. */
  accepted?: number;
}

export const certificate: Rule<RuleSettings["certificate"], Memory> = {
  observe({ reading: { certificateExpiresAt }, memory, at }, { days }) {
    if (!certificateExpiresAt) return { memory };
    const ends = Math.floor(Date.parse(certificateExpiresAt) / 1000);
    const left = ends - at;
    const lines = [`The TLS certificate ends on ${formatMoment(certificateExpiresAt)}.`];
    if (left >= days * DAY_SECONDS) return { finding: { says: "good", lines } };

    const isRenewed = memory !== undefined && ends > memory.ends;
    const kept = isRenewed ? { ends, brief: Math.floor(left / 4) } : (memory ?? { ends });
    if (kept.accepted === ends) return { memory: kept };
    return { memory: kept, finding: { says: left > (kept.brief ?? Infinity) ? "good" : "bad", lines } };
  },
  afterClosing: (memory, reason) => (reason === "accepted" ? { ...memory, accepted: memory.ends } : memory),
};
