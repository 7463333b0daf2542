import { randomBytes, randomInt } from "node:crypto";
import { LRUCache } from "lru-cache";
import { Problem } from "@/lib/errors";
import { isObject } from "@/lib/json";
import { namedOrigins, originsOf } from "../cli/documents";
import { type ErrandOrder, runErrand } from "../core/agent/errands";
import { draftReceipt, receiptText } from "../core/attest";
import { Evidence } from "../core/evidence";
import type { GradeRequest, GradeRun } from "../core/grade/request";
import { runGrade } from "../core/grade/run";
import { GRADE_JUDGE } from "../core/grade/version";
import { localStamp } from "../core/local-stamp";
import type { Lab, Range } from "../services/agent/lab";
import { openingOf } from "../services/grade/grade-parts";

const REPORTS_KEPT = 20;

/** As on the command line, a call may reach the private origins that it names itself. */
function allowedBy(order: object): string[] {
  const target = "target" in order ? originsOf(String(order.target)) : [];
  return namedOrigins(
    ...target,
    ...Object.values(order).map((value) => (isObject(value) && typeof value.url === "string" ? value.url : undefined)),
  );
}

const slice = <Item>(items: Item[], { offset, limit }: Range) => items.slice(offset, offset + limit);

/** Runs the keyless tools in this process. Its reports are unsigned, and last as long as it does. */
export function localLab(): Lab {
  const runs = new LRUCache<string, GradeRun & { stamp: ReturnType<typeof localStamp> }>({ max: REPORTS_KEPT });

  async function keep(request: GradeRequest): Promise<string> {
    const id = randomBytes(16).toString("hex");
    const { evidence, ...run } = await runGrade(request, { allow: allowedBy(request) });
    // A copy, since a parsed document lives as long as its bytes do, and is many times their size.
    const copy = new Evidence(structuredClone(evidence.exchanges), structuredClone(evidence.bodies));
    runs.set(id, { ...run, evidence: copy, stamp: localStamp() });
    return id;
  }

  function kept(id: string) {
    const run = runs.get(id);
    if (!run)
      throw new Problem("not-found", `There is no such scorecard here; this process keeps its last ${REPORTS_KEPT}.`);
    return run;
  }

  return {
    grade: (target, seed = randomInt(2 ** 31)) => keep({ mode: "live", target, seed }),
    score: keep,
    async report(id) {
      const { result, input, stamp } = kept(id);
      return { ...openingOf(result, input.sample === true), issuedAt: stamp.issuedAt };
    },
    wholeResult: async (id) => kept(id).result,
    findings: async (id, check, range) =>
      slice(kept(id).result.checks.find((each) => each.id === check)?.findings ?? [], range),
    operations: async (id, range) => slice(kept(id).result.operations, range),
    async receipt(id) {
      const { stamp, ...run } = kept(id);
      return Buffer.from(receiptText(draftReceipt({ ...run, kind: "grade", judge: GRADE_JUDGE }, stamp), null));
    },
    keys: async () => undefined,
    errand: (async (name, given) => {
      const order = typeof given === "function" ? await given() : given;
      return runErrand({ name, order, allow: allowedBy(order) } as ErrandOrder);
    }) as Lab["errand"],
  };
}
