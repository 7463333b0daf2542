import type { Stamp } from "./attest";

/** For a receipt that no server issues. */
export const localStamp = (): Stamp => ({
  issuer: null,
  commit: process.env.GIT_COMMIT || process.env.ASSAY_BUILD_COMMIT || "unknown",
  issuedAt: new Date().toISOString(),
  previous: null,
});
