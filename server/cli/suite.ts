import { randomInt } from "node:crypto";
import { Problem } from "@/lib/errors";
import { iterationsOf, type SuiteResult } from "@/lib/suite/result";
import { withTransportTo } from "@/server/core/grade/reach";
import { suiteJunit, suiteMarkdown, suiteText, type Timings } from "@/server/core/render/suite";
import { type Plan, planSuite, type SuiteRequest } from "@/server/core/suite/plan";
import { runSuite, type SuiteSettings } from "@/server/core/suite/run";
import { SUITE_JUDGE } from "@/server/core/suite/version";
import { namedOrigins, originsOf } from "./documents";
import { readInput } from "./files";
import { parseHeaders } from "./headers";
import { type ReporterOptions, Reporters } from "./reporters";

interface SuiteOptions extends ReporterOptions {
  target?: string;
  env?: string;
  envVar?: string[];
  header?: string[];
  iterationData?: string;
  expectDigest?: string[];
  seed?: number;
  concurrency?: number;
  bail?: boolean;
  timeout?: number;
  remote?: boolean;
  credential?: string;
}

const MAX_REPLY_BYTES = 32 * 2 ** 20;
const COULD_NOT_TELL = 3;
const SIGNALS = ["SIGINT", "SIGTERM"] as const;

function parseVariable(pair: string): [string, string] {
  const at = pair.indexOf("=");
  if (at < 1) throw new Problem("bad-input", "An --env-var must look like name=value.");
  return [pair.slice(0, at), pair.slice(at + 1)];
}

async function planOf(path: string, dataFile: SuiteRequest["file"] | undefined, options: SuiteOptions): Promise<Plan> {
  const { target, env, envVar = [], remote, expectDigest = [], seed = randomInt(2 ** 31) } = options;
  if (new Set(expectDigest).size > 1) throw new Problem("bad-input", "--expect-digest was given two different pins.");
  return planSuite({
    file: await readInput(path),
    expectedDigest: expectDigest[0],
    target,
    environment: env,
    vars: Object.fromEntries(envVar.map(parseVariable)),
    secret: (name) => (!remote && Object.hasOwn(process.env, name) ? process.env[name] : undefined),
    headers: parseHeaders(options.header),
    seed,
    data: dataFile && (await import("@/server/core/suite/data")).readIterationData(dataFile.bytes, dataFile.name),
  });
}

/** The first signal stops the run and lets it clean up. A second ends the process as usual. */
async function untilInterrupted<Done>(work: (stop: AbortSignal) => Promise<Done>): Promise<Done> {
  const stop = new AbortController();
  const release = () => {
    for (const signal of SIGNALS) process.off(signal, interrupt);
  };
  function interrupt(): void {
    // npm passes on a Ctrl-C that the terminal has already delivered, which must not count as the second.
    setTimeout(release, 500).unref();
    if (!stop.signal.aborted)
      process.stderr.write("assay: Stopping after clean-up; interrupt again to quit at once.\n");
    stop.abort();
  }
  for (const signal of SIGNALS) process.on(signal, interrupt);
  return work(stop.signal).finally(release);
}

/** A step left unsent only follows from one that got no answer, where there is such a one. */
function exitCodeOf(result: SuiteResult): number {
  if (result.passed) return 0;
  const failures = iterationsOf(result).flatMap(({ requirements }) =>
    requirements.filter(({ verdict }) => verdict === "fail"),
  );
  const causes = new Set(failures.map(({ cause }) => cause));
  return causes.has(undefined) || (causes.size === 1 && causes.has("unsent")) ? 1 : COULD_NOT_TELL;
}

async function runHere(plan: Plan, options: SuiteOptions) {
  const timings: Timings = new Map();
  const settings: SuiteSettings = {
    concurrency: options.concurrency,
    bail: options.bail,
    timeoutMs: options.timeout && options.timeout * 1000,
    maxBytes: MAX_REPLY_BYTES,
    keepEvidence: options.receipt !== undefined,
    onIteration(_result, { exchanges }) {
      for (const { id, ms } of exchanges) timings.set(id, ms);
    },
  };
  const run = await withTransportTo(plan.target, namedOrigins(...originsOf(plan.target)), (transport) =>
    untilInterrupted((stop) => runSuite(plan, transport, { ...settings, stop })),
  );
  return { result: run.result, timings, receipt: { ...run, kind: "suite", judge: SUITE_JUDGE } };
}

export async function suite(path: string, options: SuiteOptions): Promise<number> {
  // Node exits with this if it runs out of work before there is a verdict.
  process.exitCode = COULD_NOT_TELL;
  const { remote, credential, header, iterationData, concurrency, bail, timeout } = options;
  const reporters = new Reporters(options, [path, iterationData]);
  const { result, timings, receipt } = await reporters.during(async () => {
    if (remote && header)
      throw new Problem("bad-input", "--remote sends no --header: store it on the server, and give --credential.");
    if (!remote && credential !== undefined) throw new Problem("bad-input", "--credential needs --remote.");
    const dataFile = iterationData === undefined ? undefined : await readInput(iterationData);
    const plan = await planOf(path, dataFile, options);
    if (!remote) return runHere(plan, options);
    const { runRemotely } = await import("./remote-suite");
    return runRemotely(plan, dataFile, { credential, concurrency, bail, timeoutSeconds: timeout });
  });
  await reporters.publish(
    {
      text: ({ colour }) => suiteText(result, timings, colour),
      md: () => suiteMarkdown(result),
      json: ({ indent }) => JSON.stringify(result, null, indent),
      junit: () => suiteJunit(result, timings),
    },
    receipt,
  );
  return exitCodeOf(result);
}
