import { diffSpecs, searchSpec } from "./document-tools";
import { getScorecard } from "./get-scorecard";
import { discoverDomain, scoreApi, verifyDomain } from "./grading-tools";
import { verifyReceipt } from "./verify-receipt";

/** The tools that need no key. `local` ones run on the caller's own machine, and may read its files. */
export const keylessTools = (local: boolean) =>
  [
    verifyDomain,
    discoverDomain,
    scoreApi(local),
    searchSpec(local),
    diffSpecs(local),
    verifyReceipt,
    getScorecard,
  ] as const;
