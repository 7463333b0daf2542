/** Raise this whenever the same evidence could give another result: a check, a weight, the plan of a run, the standings. */
export const GRADE_JUDGE = "1";
