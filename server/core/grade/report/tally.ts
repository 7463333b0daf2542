import type { Verdict } from "@/lib/grade/result";
import { type Check, inconclusive, type Judgement, notApplicable, type Subject } from "../check";

/** What came of running one check. */
export interface Tally {
  check: Check;
  judgements: Judgement[];
  verdict: Verdict;
  passed: number;
  failed: number;
}

function judgementsOf(check: Check, subject: Subject): Judgement[] {
  if (check.live && !subject.site) return [{ outcome: notApplicable("This needs a live API.") }];
  try {
    return check.run(subject);
  } catch {
    // The error's text differs between Node versions, and a result must not.
    return [{ outcome: inconclusive("Assay could not finish this check.") }];
  }
}

export function tally(check: Check, subject: Subject): Tally {
  const judgements = judgementsOf(check, subject);
  const counts = { pass: 0, fail: 0, inconclusive: 0, "not-applicable": 0 };
  for (const { outcome } of judgements) counts[outcome.verdict]++;
  const verdict = (["fail", "pass", "inconclusive"] as const).find((name) => counts[name] > 0) ?? "not-applicable";
  return { check, judgements, verdict, passed: counts.pass, failed: counts.fail };
}
