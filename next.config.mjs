import { currentCommit } from "./scripts/commit.mjs";

/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  // One cached render serves everyone, so its metadata must be in the head, where link previews look.
  htmlLimitedBots: /.*/,
  // Next would otherwise write into the source tree, and ask the registry about upgrades.
  agentRules: false,
  experimental: { agentUpgrade: false },
  env: { ASSAY_BUILD_COMMIT: currentCommit() },
  // `npm run typecheck` does this once.
  typescript: { ignoreBuildErrors: true },
  // A lock file in a folder above must not be taken for the project's.
  turbopack: { root: import.meta.dirname },
  outputFileTracingRoot: import.meta.dirname,
};
