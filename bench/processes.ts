import { spawn } from "node:child_process";
import { once } from "node:events";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { ROOT } from "@/scripts/root.mjs";
import { median } from "./benchmark";

/** A Node program. `proof` matches what it prints only when it has really done the work. */
export type Contender = { args: string[]; env?: Record<string, string>; proof: RegExp };

export type Timing = { seconds: number; megabytes: number };

const ROUNDS = 5;

export const describeTiming = ({ seconds, megabytes }: Timing): string =>
  `${seconds.toFixed(3).padStart(7)} s ${megabytes.toFixed(0).padStart(5)} MB`;

async function timeOnce({ args, env, proof }: Contender): Promise<Timing> {
  const started = performance.now();
  const child = spawn(process.execPath, ["--require", join(ROOT, "bench/report-peak-memory.cjs"), ...args], {
    cwd: tmpdir(),
    env: { ...process.env, NO_COLOR: "1", ...env },
    stdio: ["ignore", "pipe", "pipe", "pipe"],
  });
  const outputs = Promise.all(child.stdio.slice(1).map((stream) => text(stream as Readable)));
  const [code] = await once(child, "exit");
  const seconds = (performance.now() - started) / 1000;
  const [stdout = "", stderr, peaks = ""] = await outputs;
  if (code !== 0 || !proof.test(stdout)) {
    throw new Error(
      `${args.join(" ")} ended with ${code} and did not print ${proof}. ${stderr}${stdout.slice(0, 500)}`,
    );
  }
  return { seconds, megabytes: Math.max(...peaks.split("\n").map(Number)) / 1024 };
}

/** Medians of whole processes after one warm-up. They take turns, so that a busy spell slows all of them alike. */
export async function race<Name extends string>(contenders: Record<Name, Contender>): Promise<Record<Name, Timing>> {
  const lanes = Object.entries<Contender>(contenders).map(([name, contender]) => ({
    name,
    contender,
    runs: [] as Timing[],
  }));
  for (const { contender } of lanes) await timeOnce(contender);
  for (let round = 0; round < ROUNDS; round++) {
    for (const { contender, runs } of lanes) runs.push(await timeOnce(contender));
  }
  const medians = lanes.map(({ name, runs }) => [
    name,
    { seconds: median(runs.map((run) => run.seconds)), megabytes: median(runs.map((run) => run.megabytes)) },
  ]);
  return Object.fromEntries(medians);
}
