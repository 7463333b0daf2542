import { draftReceipt, type Stamp } from "../core/attest";
import type { ReplyMemory } from "../core/changes/replies";
import { suiteReading } from "../core/changes/suite-reading";
import { parseSuite } from "../core/suite/parse";
import type { SuiteRun } from "../core/suite/run";
import { SUITE_JUDGE } from "../core/suite/version";
import { jsonPart, type Part, packReceipt } from "../services/receipts/pack";
import { answerOf } from "../services/suites/answer";
import { type Clearance, countRequests, planOf, runHosted, type SuiteOrder } from "../services/suites/hosted-run";
import { outlineOf } from "../services/suites/outline";
import { marksOf, STEPS_PART } from "../services/suites/step-marks";
import { refuseWrittenCredential } from "../services/suites/written-credentials";

type NoSteps = (step: never) => void;

interface RunOrder {
  order: SuiteOrder;
  clearance: Clearance;
  stamp: Stamp;
}

const STEPS_NAMED = 5;

/** Checks a file that is to be stored. */
export async function outlineSuiteJob({ bytes }: { bytes: Uint8Array }, _onStep: NoSteps) {
  const suite = parseSuite(bytes, "The file");
  const outline = outlineOf(suite);
  refuseWrittenCredential(suite);
  return outline;
}

/** Sends nothing: it finds out where a run would go, and what it would need. */
export async function planSuiteJob({ order, most }: { order: SuiteOrder; most: number }, _onStep: NoSteps) {
  const plan = planOf(order);
  return { target: plan.target, requests: countRequests(plan, most), outline: outlineOf(plan.suite) };
}

function pack({ input, result, evidence }: SuiteRun, stamp: Stamp, parts: Part[]) {
  const run = { input, result, evidence, kind: "suite", judge: SUITE_JUDGE };
  return packReceipt(run, stamp, draftReceipt(run, stamp), parts);
}

export async function suiteJob({ order, clearance, stamp }: RunOrder, _onStep: NoSteps) {
  const run = await runHosted(order, clearance);
  return { receipt: pack(run, stamp, []), answer: answerOf(run, run.notes) };
}

/** The same for a monitor, whose alerts name each step that failed. */
export async function monitorSuiteJob(
  { order, clearance, stamp, before }: RunOrder & { before: ReplyMemory | undefined },
  _onStep: NoSteps,
) {
  const run = await runHosted(order, clearance);
  const { reading, memory } = suiteReading(run, before);
  const marks = marksOf(run);
  const [first, ...others] = marks.filter(({ mark }) => mark === "d").map(({ id }) => id);
  const more = others.length > STEPS_NAMED ? ` and ${others.length - STEPS_NAMED} more` : "";
  const summary = [
    first !== undefined && marks.length === 1 && `${first}:`,
    reading.summary,
    others.length > 0 && `Also failed: ${others.slice(0, STEPS_NAMED).join(", ")}${more}.`,
    ...run.notes,
  ];
  return {
    receipt: pack(run, stamp, [jsonPart(STEPS_PART, marks)]),
    reading: { ...reading, summary: summary.filter(Boolean).join(" ") },
    memory,
    isPartlyJudged: reading.status === "inconclusive" && run.result.counts.pass > 0,
  };
}
