import { Problem } from "@/lib/errors";
import type { Finding, GradeResult } from "@/lib/grade/result";
import { isObject, objectOf, parseJson } from "@/lib/json";
import { readInput } from "./files";

export interface Baseline extends GradeResult {
  /** Known when the baseline is a receipt. */
  seed?: number;
}

export interface Novelty {
  /** By check. */
  fresh: Map<string, Finding[]>;
  /** Findings from operations that the baseline had but did not call, so that their age cannot be told. */
  uncompared: number;
}

/** It tries a few of the sampled operations, chosen by the seed, so which ones show its fault is chance. */
const SPOT_CHECK = "live-errors";

/** A JSON report or a receipt. */
export async function readBaseline(path: string, mode: GradeResult["mode"]): Promise<Baseline> {
  const { name, bytes } = await readInput(path);
  const file = objectOf(parseJson(new TextDecoder().decode(bytes)));
  const { result = file, input } = objectOf(file.body);
  const { checks, operations, grade, mode: itsMode } = objectOf(result);
  const refusal = (why: string) => new Problem("bad-input", `The baseline ${name} ${why}.`);
  const hasFindings = (check: unknown) => {
    const { findings } = objectOf(check);
    return Array.isArray(findings) && findings.every((finding) => typeof objectOf(finding).message === "string");
  };
  if (!Array.isArray(checks) || !checks.every(hasFindings) || !Array.isArray(operations) || !operations.every(isObject))
    throw refusal("is not a grade's JSON report or receipt: make one with --format json");
  if (!grade) throw refusal("was not graded, so nothing can be compared with it");
  if (itsMode !== mode) throw refusal(`was not made by assay ${mode === "live" ? "grade" : "score"}`);
  const { seed } = objectOf(input);
  return { ...(result as GradeResult), seed: typeof seed === "number" ? seed : undefined };
}

const labelsOf = (operations: GradeResult["operations"]) => operations.map(({ method, path }) => `${method} ${path}`);

export const probedIn = ({ operations }: GradeResult): string[] => labelsOf(operations.filter(({ live }) => live));

/** The names that a finding is about. The rest of its wording holds counts and values that change from run to run. */
const namesIn = ({ message }: Finding): string[] => message.match(/`[^`]*`/g) ?? [];

/** Lines and positions in lists are left out, since they move. Three digits in a pointer are a status. */
function placeOf(check: string, finding: Finding): string {
  const { operation, file, pointer, at, expected, exchange } = finding;
  if (check === SPOT_CHECK) return JSON.stringify([check, expected]);
  const isFirstOfMany = operation === undefined && namesIn(finding).length > 0;
  const inContract = isFirstOfMany ? [] : [file, pointer?.replace(/\/\d{1,2}(?=\/|$)/g, "/")];
  return JSON.stringify([check, operation, inContract, at?.replace(/(?<=[/.[])\d+\b/g, ""), exchange && expected]);
}

/** The findings of scored checks that the baseline does not have. */
export function noveltyOf(result: GradeResult, baseline: GradeResult): Novelty {
  const known = new Map<string, string[][]>();
  for (const { id, findings } of baseline.checks) {
    for (const finding of findings) {
      const place = placeOf(id, finding);
      const earlier = known.get(place) ?? [];
      earlier.push(namesIn(finding));
      known.set(place, earlier);
    }
  }
  const unprobed = new Set(labelsOf(baseline.operations.filter(({ live }) => !live)));
  const novelty: Novelty = { fresh: new Map(), uncompared: 0 };
  for (const { id, weight, findings } of result.checks) {
    const fresh = (weight === 0 ? [] : findings).filter((finding) => {
      const earlier = known.get(placeOf(id, finding)) ?? [];
      const match = earlier.findIndex((names) => namesIn(finding).every((name) => names.includes(name)));
      // A reply repeats one fault for as many items as it happens to hold. In a document, one more is a new one.
      if (match >= 0 && !finding.exchange) earlier.splice(match, 1);
      if (match >= 0) return false;
      if (!finding.exchange || !unprobed.has(finding.operation ?? "")) return true;
      novelty.uncompared++;
      return false;
    });
    if (fresh.length > 0) novelty.fresh.set(id, fresh);
  }
  return novelty;
}
