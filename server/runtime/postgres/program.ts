import { spawn } from "node:child_process";
import { closeSync, constants, fchownSync, fstatSync, openSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { messageOf } from "@/lib/errors";
import { type Account, isRoot } from "./account";

export type Launch = { program: string; args: string[]; folder: string; account: Account };

/**
 * Runs a PostgreSQL program on a cluster's folder, logging beside that folder. Resolves when it ends: with nothing on
 * success, else with the cause. It has its own session, so that Ctrl-C cannot stop it under another Assay process.
 */
export function launch(
  { program, args, folder, account }: Launch,
  { outlive = false } = {},
): Promise<string | undefined> {
  const logFile = join(dirname(folder), "postgres.log");
  const log = openLog(logFile);
  const logStart = fstatSync(log).size;
  // Another account cannot walk through a closed parent such as /root, but it can start from an open descriptor.
  const handle = account.uid !== undefined && process.platform === "linux" ? [openSync(folder, "r")] : [];
  const child = spawn(program, ["-D", handle.length > 0 ? "/proc/self/fd/3" : folder, ...args], {
    ...account,
    cwd: "/",
    detached: true,
    stdio: ["ignore", log, log, ...handle],
    // Assay's environment holds secrets, and may hold PG settings meant for another server.
    env: { PATH: process.env.PATH, LD_LIBRARY_PATH: process.env.LD_LIBRARY_PATH, LC_ALL: "C", TZ: "UTC" } as never,
  });
  for (const descriptor of [log, ...handle]) closeSync(descriptor);
  if (outlive) child.unref();
  return new Promise((resolve) => {
    child.once("error", (error) => resolve(messageOf(error)));
    child.once("exit", (code) => resolve(code === 0 ? undefined : causeIn(logFile, logStart)));
  });
}

/** The log belongs to the data folder's owner, also when root is the first to write it. */
function openLog(file: string): number {
  const { O_APPEND, O_CREAT, O_NOFOLLOW, O_WRONLY } = constants;
  const log = openSync(file, O_APPEND | O_CREAT | O_NOFOLLOW | O_WRONLY, 0o600);
  const { uid, gid } = statSync(dirname(file));
  if (isRoot()) fchownSync(log, uid, gid);
  return log;
}

function causeIn(logFile: string, start: number): string {
  try {
    const cause = /(?:FATAL|PANIC|error):\s+(.+)/.exec(readFileSync(logFile).toString("utf8", start))?.[1];
    return `${cause ?? "it ended unexpectedly"} (see ${logFile})`;
  } catch (error) {
    return messageOf(error);
  }
}
