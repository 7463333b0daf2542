import { getStepHistory } from "./get-step-history";
import { createSuite, deleteSuite, getSuite, listSuites } from "./manage-suites";
import { verifyPinnedSpec } from "./verify-pinned-spec";

export const SUITE_USE_CASES = [
  verifyPinnedSpec,
  createSuite,
  listSuites,
  getSuite,
  deleteSuite,
  getStepHistory,
] as const;
