import { createPrivateProvider, deletePrivateProvider, listPrivateProviders } from "./manage-providers";
import { resolveVerifiedOutcome } from "./resolve-outcome";
import { runOutcomeDemo } from "./run-demo";

export const OUTCOME_USE_CASES = [
  resolveVerifiedOutcome,
  runOutcomeDemo,
  createPrivateProvider,
  listPrivateProviders,
  deletePrivateProvider,
] as const;
