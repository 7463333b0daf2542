import { type ErrandOrder, runErrand } from "../core/agent/errands";
import { diffJob } from "./diff-job";
import { gradeJob, monitorGradeJob } from "./grade-job";
import { monitorSuiteJob, outlineSuiteJob, planSuiteJob, suiteJob } from "./suite-job";

/** What a job process can be asked to do. Inputs, steps and outputs cross by structured cloning. */
export const JOBS = {
  grade: gradeJob,
  monitorGrade: monitorGradeJob,
  diff: diffJob,
  outlineSuite: outlineSuiteJob,
  planSuite: planSuiteJob,
  suite: suiteJob,
  monitorSuite: monitorSuiteJob,
  errand: (order: ErrandOrder, _onStep: (step: never) => void) => runErrand(order),
};
