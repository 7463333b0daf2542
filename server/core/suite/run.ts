import { closest } from "fastest-levenshtein";
import pLimit from "p-limit";
import { Problem } from "@/lib/errors";
import { parseTarget } from "@/lib/grade/target";
import type { IterationResult, RequirementResult, SuiteInput, SuiteResult } from "@/lib/suite/result";
import { Evidence } from "../evidence";
import type { Run } from "../kind";
import type { Transport } from "../transport/types";
import { batchesOf } from "./batches";
import type { JudgeDiscovery } from "./discovery";
import { isEqual } from "./equality";
import { exactJson } from "./exact-json";
import type { Requirement } from "./format";
import { Iteration, type StepSettings } from "./iteration";
import { EXCHANGES, type Frame, judgeIteration, resultOf, rowsOf, suiteIn, type Unmasked, variablesOf } from "./judge";
import { Mask } from "./mask";
import type { Plan } from "./plan";

export interface SuiteSettings extends Omit<StepSettings, "target"> {
  /** How many rows, or neighbouring reads, run side by side; 1 unless given. */
  concurrency?: number;
  /** After a failure, only clean-up runs. */
  bail?: boolean;
  /** Without a receipt to make, each iteration's evidence is dropped once it is judged. */
  keepEvidence?: boolean;
  /** Stops the run as `bail` does: requests under way end by themselves, and clean-up still runs. */
  stop?: AbortSignal;
  /** `evidence` holds the iteration's exchanges, masked. */
  onIteration?(result: IterationResult, evidence: Evidence, row: number | undefined): void;
}

export type SuiteRun = Run<SuiteInput, SuiteResult>;

const encoded = (value: unknown) => Buffer.from(exactJson(value));
const ACCEPT = "application/json, */*;q=0.8";

/** Loaded only for a suite that needs it, since it is the whole of grading. */
async function discoveryFor({ suite }: Plan) {
  if (suite.requirements.every(({ kind }) => kind === "endpoint")) return undefined;
  const discovery = await import("./discovery");
  for (const requirement of suite.requirements) {
    if (requirement.kind !== "check" || discovery.CHECK_IDS.includes(requirement.check)) continue;
    const nearest = closest(requirement.check, discovery.CHECK_IDS);
    throw new Problem(
      "bad-input",
      `The requirement "${requirement.id}" names an unknown check "${requirement.check}"; the nearest is "${nearest}".`,
    );
  }
  return discovery;
}

const gistOf = ({ verdict, misses = [] }: RequirementResult): Unmasked => ({
  passed: verdict === "pass",
  missed: misses.map(({ what }) => what),
});

/** Judges what is stored. Where masking changed what a step missed, what the observer saw is recorded and stands. */
function judgeMasked(
  frame: Frame,
  evidence: Evidence,
  row: number | undefined,
  { unmasked }: Iteration,
  mask: Mask,
): IterationResult {
  function noteOn(judged: RequirementResult) {
    const seen = unmasked.get(judged.exchange ?? "");
    if (!seen?.exchange || evidence.get(EXCHANGES.unmasked(seen.exchange))) return [];
    // A path that was missed may hold a secret.
    const gist = mask.value(gistOf(seen));
    return isEqual(gist, gistOf(judged)) ? [] : { id: EXCHANGES.unmasked(seen.exchange), gist };
  }
  for (;;) {
    const result = judgeIteration(frame, evidence, row);
    // One at a time, since a note can change what later steps have captured.
    const [note] = result.requirements.flatMap(noteOn);
    if (!note) return result;
    evidence.addLocal(note.id, "note:unmasked", encoded(note.gist));
  }
}

/** Observes and judges. A target that does not answer gives failed requirements, not an error. */
export async function runSuite(plan: Plan, transport: Transport, settings: SuiteSettings = {}): Promise<SuiteRun> {
  const { suite, request } = plan;
  const { concurrency = 1, bail, keepEvidence = true, stop, onIteration } = settings;
  const discovery = await discoveryFor(plan);
  const { host, scheme, path } = parseTarget(plan.target);
  const target = `${scheme ?? (await transport.schemeFor(host))}://${host}${path}`;
  const credentials = request.headers && { origins: [target], headers: request.headers };

  const mask = new Mask(plan.secrets);
  const planned = new Set(plan.secrets.map(({ text }) => text));
  const input: SuiteInput = { ...plan.input, vars: mask.value(plan.input.vars), target: mask.value(target) };
  if (discovery && input.target !== target) {
    throw new Problem("bad-input", "The target holds a secret, so only endpoint requirements can be run against it.");
  }
  const evidence = new Evidence();
  // A file with a credential written in it cannot be kept as it is.
  const maskedSuite = plan.secrets.length > 0 ? exactJson(mask.suite(suite)) : undefined;
  const isUnchanged = maskedSuite === undefined || maskedSuite === exactJson(suite);
  evidence.addLocal(EXCHANGES.suite, "suite:file", isUnchanged ? request.file.bytes : Buffer.from(maskedSuite));

  let judgeDiscovery: JudgeDiscovery | undefined;
  let discovered: Promise<void> | undefined;
  async function discover(): Promise<void> {
    await discovery?.observeDiscovery(input, evidence, transport.open({ evidence, credentials }));
    judgeDiscovery = discovery?.discoveryJudge(input, evidence);
  }
  const frame: Frame = { suite: suiteIn(evidence), input, discovery: () => judgeDiscovery };

  const batches =
    concurrency > 1 ? batchesOf(suite.requirements) : suite.requirements.map((requirement) => [requirement]);
  const inTurn = pLimit(concurrency);
  let failed = false;
  const hasStopped = () => stop?.aborted || (bail && failed);

  async function iterate(row: number | undefined): Promise<IterationResult> {
    const data = row === undefined ? undefined : request.data?.rows[row];
    const variables = variablesOf(suite, { ...plan.input, target }, (name) => request.secret?.(name) ?? "", data);
    const raw = new Evidence();
    const iteration = new Iteration(suite, variables, raw, transport.open({ evidence: raw, credentials }), {
      ...settings,
      target,
      accept: input.headers?.includes("accept") ? undefined : ACCEPT,
    });
    const started = !hasStopped();
    const step = async (requirement: Requirement) => {
      if (hasStopped() && !(started && requirement.cleanup && requirement.kind === "endpoint")) {
        variables.withhold(requirement);
        return;
      }
      if (requirement.kind !== "endpoint") {
        discovered ??= discover();
        await discovered;
      }
      const result =
        requirement.kind === "endpoint"
          ? await iteration.run(requirement, EXCHANGES.step(row, requirement.id))
          : judgeDiscovery?.(requirement);
      failed ||= result?.verdict !== "pass";
    };
    for (const batch of batches) await (concurrency > 1 ? inTurn.map(batch, step) : step(batch[0] as Requirement));
    // A replay judges every row by the discovery that any of them began.
    await discovered;

    const stored = new Evidence();
    const learnt = iteration.secrets.filter(({ text }) => !planned.has(text));
    const rowMask = learnt.length > 0 ? new Mask([...learnt, ...plan.secrets]) : mask;
    rowMask.copy(raw, stored);
    if (row !== undefined) stored.addLocal(EXCHANGES.row(row), "data:row", encoded(rowMask.value(data)));
    const result = judgeMasked(frame, stored, row, iteration, rowMask);
    if (keepEvidence) evidence.absorb(stored);
    onIteration?.(result, stored, row);
    return result;
  }

  const iterations = input.data ? await pLimit(concurrency).map(rowsOf(input), iterate) : [await iterate(undefined)];
  return { input, result: resultOf(frame, iterations), evidence };
}
