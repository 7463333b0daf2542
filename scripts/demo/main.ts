import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import envPaths from "env-paths";
import { isProblem } from "@/lib/errors";
import { ensureBuilt } from "@/scripts/build-steps.mjs";
import { currentCommit } from "@/scripts/commit.mjs";
import { COMMAND } from "@/scripts/root.mjs";
import { run } from "@/scripts/run.mjs";
import { startRuntime } from "@/server/runtime/runtime";
import { readSettings } from "@/server/runtime/settings";
import { serveSampleApis } from "./apis";
import { type Clock, seed } from "./seed";
import { ACCOUNT, DAYS, FREE_ACCOUNT, isDuring, type SampleAddresses, STATUS_SLUG } from "./story";
import { serveStripeStandIn } from "./stripe";

const dataDir = process.env.ASSAY_DEMO_DIR || envPaths("assay", { suffix: "demo" }).data;
/** Written when the seeding has ended, so that one which was cut short is done again. */
const SEEDED = join(dataDir, "demo.json");

/** The demo's password is public, so it gets none of the real database, keys or mail server, and stays on loopback. */
function isolate(): void {
  for (const name of Object.keys(process.env)) {
    if (/^(ASSAY_|AUTH_|STRIPE_|X402_|SMTP_URL$|DATABASE_URL$|HOST$)/.test(name)) delete process.env[name];
  }
  Object.assign(process.env, { ASSAY_DATA_DIR: dataDir, ASSAY_LOG_LEVEL: "warn", GIT_COMMIT: currentCommit() });
}

function showProgress(day: number): void {
  if (process.stdout.isTTY) process.stdout.write(day < DAYS ? `\rDay ${day + 1} of ${DAYS}` : "\r\x1b[K");
}

async function makeHistory(clock: Clock, historyEnd: number, addresses: SampleAddresses): Promise<void> {
  console.log(`Running ${DAYS} days of sample monitors on a simulated clock. This is done once.`);
  const jobEntry = join(dirname(COMMAND), "job-process.js");
  const runtime = await startRuntime(readSettings(), { jobEntry, now: () => new Date(clock.at) });
  try {
    await seed(runtime, clock, historyEnd, addresses, showProgress);
  } finally {
    await runtime.close();
  }
}

async function demo(): Promise<number> {
  await ensureBuilt();
  isolate();
  const { port, url } = readSettings();
  if (process.argv.includes("--fresh")) rmSync(SEEDED, { force: true });
  const isSeeded = existsSync(SEEDED);
  const facts = isSeeded ? JSON.parse(readFileSync(SEEDED, "utf8")) : { historyEnd: Date.now(), apiPort: port + 1 };
  const { historyEnd, apiPort } = facts;

  // Once the history is made the clock rests at its end, where the story stays as it is.
  const clock = { at: historyEnd };
  const addresses = await serveSampleApis(apiPort, (spell) => isDuring(spell, clock.at, historyEnd));
  process.env.ASSAY_ALLOW_HOSTS = Object.values(addresses)
    .map((address) => new URL(address).host)
    .join(",");
  if (!isSeeded) {
    await makeHistory(clock, historyEnd, addresses);
    writeFileSync(SEEDED, JSON.stringify(facts));
  }
  const standIn = await serveStripeStandIn(apiPort + 3, join(dataDir, "stripe-stand-in.json"));

  console.log(`
All of this is sample data, kept in ${dataDir}.
  Dashboard    ${url}/dashboard
  Email        ${ACCOUNT.email}
  Password     ${ACCOUNT.password}
  Status page  ${url}/status/${STATUS_SLUG}
  Sample APIs  ${addresses.orchard} and ${addresses.ferry}

To try the upgrade, sign in as ${FREE_ACCOUNT.email} (same password), who is on the Free plan:
  1. At ${url}/dashboard/billing choose "Upgrade to Pro", and pretend to pay.
  2. Set a ceiling, buy credit, and look at the invoices.
  3. Choose "Manage or cancel", cancel, and skip to the period's end.
Payments go to a stand-in for Stripe at ${standIn}. It is not Stripe, and no money moves.
`);
  return run(process.execPath, [COMMAND, "serve"]);
}

process.exitCode = await demo().catch((error) => {
  if (!isProblem(error)) throw error;
  console.error(error.message);
  return error.exitCode;
});
