import { GRADE_JUDGE } from "../grade/version";

/** Raise the first part whenever the same evidence could give another result. A suite may also ask for a grade. */
export const SUITE_JUDGE = `1.${GRADE_JUDGE}`;
