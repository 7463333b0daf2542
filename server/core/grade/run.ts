import type { GradeRequest, GradeRun, RunSettings } from "./request";
import { scoreDocument } from "./run-document";
import { gradeLive } from "./run-live";

/** Observes and judges. Bad input is a `Problem`; a target that cannot be judged is a result with no grade. */
export const runGrade = (request: GradeRequest, settings?: RunSettings): Promise<GradeRun> =>
  request.mode === "live" ? gradeLive(request, settings) : scoreDocument(request, settings);
