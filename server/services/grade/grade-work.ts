import { randomInt } from "node:crypto";
import type { Progress } from "@/lib/grade/result";
import type { GradeRequest } from "../../core/grade/request";
import type { Context } from "../use-case";

export const freshSeed = (): number => randomInt(2 ** 31);

/** Hands a request to a job process, with all that its receipt will say of this server. */
export function gradeWork({ runtime: { jobs, settings, now }, caller }: Context, request: GradeRequest) {
  const document = request.mode === "live" ? request.spec : request.document;
  const bytes = document && "bytes" in document ? document.bytes.length : 0;
  return (onStep: (step: Progress) => void) => {
    const stamp = { issuer: settings.url, commit: settings.commit, issuedAt: now().toISOString(), previous: null };
    return jobs.run("grade", { request, allow: settings.allowHosts, stamp }, { onStep, bytes, caller: caller.address });
  };
}
