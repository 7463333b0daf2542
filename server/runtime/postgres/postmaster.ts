import { spawnSync } from "node:child_process";
import { readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Problem } from "@/lib/errors";

/** Only names the socket: nothing listens on TCP. */
export const PORT = 5432;
export const SOCKET_NAME = `.s.PGSQL.${PORT}`;

const PID_FILE = "postmaster.pid";
const LOCK_WRITE_MS = 2_000;
const STOP_DEADLINE_MS = 60_000;

export const SERVER_ARGS = Object.entries({
  listen_addresses: "",
  port: PORT,
  // Relative to the cluster's owner-only folder, so the length and the spelling of its path cannot matter.
  unix_socket_directories: ".",
  unix_socket_permissions: "0700",
  // A failed statement and its details can hold secrets.
  log_min_error_statement: "panic",
  log_error_verbosity: "terse",
  log_checkpoints: "off",
}).flatMap(([name, value]) => ["-c", `${name}=${value}`]);

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** A process id alone proves nothing: after a restart it may belong to anything. */
function serves(pid: number, folder: string): boolean {
  if (process.platform !== "linux") {
    return spawnSync("ps", ["-p", String(pid), "-o", "comm="], { encoding: "utf8" }).stdout.includes("postgres");
  }
  try {
    if (!/^\d+ \((postgres|postmaster)\) [^Z]/.test(readFileSync(`/proc/${pid}/stat`, "utf8"))) return false;
    const [its, ours] = [statSync(`/proc/${pid}/cwd`), statSync(folder)];
    return its.ino === ours.ino && its.dev === ours.dev;
  } catch (error) {
    // Root in a container may not look into another account's process, so the name has to do.
    return (error as NodeJS.ErrnoException).code === "EACCES";
  }
}

function pidIn(file: string): number | undefined {
  try {
    return Math.abs(Number.parseInt(readFileSync(file, "utf8"), 10)) || undefined;
  } catch {
    return undefined;
  }
}

export function postmasterOf(folder: string): number | undefined {
  const pid = pidIn(join(folder, PID_FILE));
  return pid && serves(pid, folder) ? pid : undefined;
}

/** PostgreSQL clears the locks of a dead process itself, but not empty ones, nor those whose id is in use again. */
export function clearStaleLocks(folder: string): void {
  for (const file of [PID_FILE, `${SOCKET_NAME}.lock`].map((name) => join(folder, name))) {
    const pid = pidIn(file);
    const written = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    const stale = pid ? isRunning(pid) && !serves(pid, folder) : Date.now() - written > LOCK_WRITE_MS;
    if (stale) rmSync(file, { force: true });
  }
}

/** A fast shutdown: it ends the connections, and keeps all that was committed. */
export async function stopPostmaster(folder: string): Promise<void> {
  const pid = postmasterOf(folder);
  if (!pid) return;
  process.kill(pid, "SIGINT");
  const deadline = Date.now() + STOP_DEADLINE_MS;
  while (serves(pid, folder)) {
    if (Date.now() > deadline) throw new Problem("unavailable", `PostgreSQL (process ${pid}) is slow to stop.`);
    await sleep(10);
  }
}
