import { Readable } from "node:stream";
import { isProblem, Problem } from "@/lib/errors";
import { parseTarget } from "@/lib/grade/target";
import { type RunView, receiptPath } from "@/lib/grade/views";
import { objectOf } from "@/lib/json";
import type { ErrandOrder } from "../../core/agent/errands";
import { GRADE_PARTS } from "../grade/grade-parts";
import { awaitPublicRun, isPublic, publicRunId, startPublicRun } from "../grade/public-runs";
import { readOpening } from "../grade/reports";
import { hostLimit, startUnlistedGrade, startUnlistedRun } from "../grade/unlisted-runs";
import { spend } from "../rate-limits";
import { receiptPieces } from "../receipts/download";
import { publishedKeys } from "../receipts/keys";
import { findReceipt, readJson, readList } from "../receipts/read";
import { awaitRun } from "../runs/await";
import { addressLimit } from "../runs/launch";
import { RERUN_SECONDS, readRun } from "../runs/store";
import type { Context } from "../use-case";
import type { Lab } from "./lab";

const bytesIn = (value: unknown): number =>
  value instanceof Uint8Array
    ? value.length
    : Object.values(objectOf(value)).reduce((sum: number, member) => sum + bytesIn(member), 0);

export function serverLab(context: Context): Lab {
  const { runtime } = context;
  const { db, settings, jobs } = runtime;

  function receiptOf(view: RunView): Promise<string> | string {
    if (view.state === "failed") throw new Problem("unavailable", view.message);
    return view.state === "done" ? view.receiptId : awaitRun(db, view.runId);
  }

  /** An agent that has just mended something wants today's grade: the stored one serves only within its minute. */
  async function gradeHost(host: string): Promise<string> {
    try {
      await startPublicRun(context, host, true);
    } catch (error) {
      const last = isProblem(error) && error.code === "rate-limited" ? await readRun(db, publicRunId(host)) : undefined;
      if (!last || last.ageSeconds > RERUN_SECONDS) throw error;
    }
    return awaitPublicRun(context, host);
  }

  return {
    async grade(target, seed) {
      const parsed = parseTarget(target);
      if (seed === undefined && (await isPublic(runtime, parsed))) return gradeHost(parsed.host);
      return receiptOf(await startUnlistedGrade(context, target, undefined, seed));
    },
    score: async (request) => receiptOf(await startUnlistedRun(context, request)),
    async report(id) {
      const [{ issuedAt }, opening] = await Promise.all([findReceipt(context, id), readOpening(context, id)]);
      return { ...opening, issuedAt, url: settings.url + receiptPath(id) };
    },
    wholeResult: (id) => readJson(context, id, GRADE_PARTS.json),
    findings: async (id, check, range) =>
      (await readList<never>(context, id, GRADE_PARTS.findings(check), range)).items,
    operations: async (id, range) => (await readList<never>(context, id, GRADE_PARTS.operations, range)).items,
    receipt: async (id) =>
      Buffer.concat(await Readable.from(await receiptPieces(context, id), { objectMode: false }).toArray()),
    keys: () => publishedKeys(runtime),
    errand: (async (name, order) => {
      await spend(db, addressLimit(context));
      if ("target" in order) await spend(db, hostLimit(parseTarget(order.target).host));
      const load = async () =>
        ({
          name,
          order: typeof order === "function" ? await order() : order,
          allow: settings.allowHosts,
        }) as ErrandOrder;
      return jobs.run("errand", load, { bytes: bytesIn(order), caller: context.caller.address });
    }) as Lab["errand"],
  };
}
