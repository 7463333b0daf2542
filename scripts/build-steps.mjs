import { existsSync } from "node:fs";
import { join } from "node:path";
import { currentCommit } from "./commit.mjs";
import { fingerprint, isStamped, stampAfter } from "./fingerprint.mjs";
import { ensurePackages } from "./packages.mjs";
import { COMMAND, ROOT } from "./root.mjs";
import { runOrExit } from "./run.mjs";

const STAMP = join(ROOT, ".next", "assay-sources");
const SOURCES = ["app", "components", "db", "lib", "public", "scripts", "server"];
const SETTINGS = ["package.json", "package-lock.json", "next.config.mjs", "postcss.config.mjs", "tsconfig.json"];

const sourcesDigest = () => fingerprint([...SOURCES, ...SETTINGS], [currentCommit()]);

// The steps that need packages are imported late, because a fresh clone has none yet.
export async function generateSources() {
  await ensurePackages();
  const { generateValidators } = await import("./generate-validators.mjs");
  await generateValidators();
}

export async function buildCommand() {
  await generateSources();
  const { bundleCommand } = await import("./bundle-command.mjs");
  await bundleCommand();
}

export const buildAll = () =>
  stampAfter(STAMP, sourcesDigest(), async () => {
    await buildCommand();
    await runOrExit("next", ["build"], { NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1" });
  });

export async function ensureBuilt() {
  await ensurePackages();
  if (!existsSync(COMMAND) || !isStamped(STAMP, sourcesDigest())) await buildAll();
}
