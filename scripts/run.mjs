import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { delimiter, join } from "node:path";
import { ROOT } from "./root.mjs";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

/** Runs a program in the project's folder and passes signals on to it. A signal ends this process too. */
export async function run(program, args, env = {}) {
  const PATH = [join(ROOT, "node_modules", ".bin"), process.env.PATH].join(delimiter);
  const child = spawn(program, args, { cwd: ROOT, stdio: "inherit", env: { ...process.env, PATH, ...env } });
  let received;
  const forward = (signal) => {
    received = signal;
    child.kill(signal);
  };
  for (const signal of SIGNALS) process.on(signal, forward);
  const [code] = await once(child, "exit");
  for (const signal of SIGNALS) process.off(signal, forward);
  if (received) process.exit(128 + constants.signals[received]);
  return code ?? 1;
}

export async function runOrExit(program, args, env) {
  const code = await run(program, args, env);
  if (code !== 0) process.exit(code);
}
