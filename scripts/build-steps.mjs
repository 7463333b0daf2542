import { join } from "node:path";
import { currentCommit } from "./commit.mjs";
import { copyReference } from "./copy-reference.mjs";
import { fingerprint, isStamped, stampAfter } from "./fingerprint.mjs";
import { ensurePackages } from "./packages.mjs";
import { ROOT } from "./root.mjs";
import { runOrExit } from "./run.mjs";

const STAMP = join(ROOT, ".next", "assay-sources");
const SOURCES = ["app", "components", "db", "lib", "public", "scripts", "server"];
const SETTINGS = ["package.json", "package-lock.json", "next.config.mjs", "postcss.config.mjs", "tsconfig.json"];
/** They name their chunks by content, so they tell when the command alone was built from other sources. */
const ENTRIES = ["dist/assay.js", "dist/job-process.js"];

const sourcesDigest = () => fingerprint([...SOURCES, ...SETTINGS, ...ENTRIES], [currentCommit()]);

// The steps that need packages are imported late, because a fresh clone has none yet.
export async function generateSources() {
  await ensurePackages();
  const { generateValidators } = await import("./generate-validators.mjs");
  await generateValidators();
  copyReference();
}

export async function buildCommand() {
  await generateSources();
  const { bundleCommand } = await import("./bundle-command.mjs");
  await bundleCommand();
  // A server goes on in this process, and has no use for the bundler's.
  await (await import("esbuild")).stop();
}

export async function buildAll() {
  await buildCommand();
  const env = { NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1" };
  await stampAfter(STAMP, sourcesDigest(), () => runOrExit("next", ["build"], env));
}

export async function ensureBuilt() {
  await ensurePackages();
  if (!isStamped(STAMP, sourcesDigest())) await buildAll();
}
