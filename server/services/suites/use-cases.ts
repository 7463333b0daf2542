import { listSteps } from "./list-steps";
import { createSuite, deleteSuite, getSuite, listSuites } from "./manage-suites";
import { verifyPinnedSpec } from "./verify-pinned-spec";

export const SUITE_USE_CASES = [verifyPinnedSpec, createSuite, listSuites, getSuite, deleteSuite, listSteps] as const;
