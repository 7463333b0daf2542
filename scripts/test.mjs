import { ensureBuilt } from "./build-steps.mjs";
import { ensurePackages } from "./packages.mjs";
import { run, runOrExit } from "./run.mjs";

await ensurePackages();
await runOrExit("tsx", ["scripts/install-test-programs.ts"]);
const unit = await run("vitest", ["run"]);
await ensureBuilt();
const browser = await run("playwright", ["test"]);
process.exitCode = unit || browser;
