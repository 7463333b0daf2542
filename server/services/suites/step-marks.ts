import { clip } from "@/lib/clip";
import type { SuiteRun } from "../../core/suite/run";

/** The part of a monitor's receipt that its per-step history is read from. */
export const STEPS_PART = "steps";

export interface StepMark {
  id: string;
  /** As a run's: up, down or inconclusive. */
  mark: "u" | "d" | "i";
  ms?: number;
  /** Why it failed. */
  detail?: string;
}

export const marksOf = ({ result, evidence }: SuiteRun): StepMark[] =>
  (result.requirements ?? []).map(({ id, verdict, cause, detail, exchange = "" }) => {
    const { response, ms } = evidence.get(exchange) ?? {};
    const isDown = verdict === "fail" && (cause === undefined || cause === "unreachable");
    const mark = verdict === "pass" ? "u" : isDown ? "d" : "i";
    return { id, mark, ms: response && ms, detail: isDown ? clip(detail, 200) : undefined };
  });
