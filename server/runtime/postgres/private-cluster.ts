import { accessSync, constants, mkdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isProblem, messageOf, Problem } from "@/lib/errors";
import { accountFor } from "./account";
import { prepareCluster } from "./cluster-folder";
import { type Lease, leaveAsLast, takeLease } from "./lease";
import { clearStaleLocks, postmasterOf, SERVER_ARGS, stopPostmaster } from "./postmaster";
import { launch } from "./program";
import { type SocketAddress, socketAddress } from "./socket-address";

export type PrivatePostgres = { url: string; stop(): Promise<void> };

const DATABASE = "assay";
/** Long enough for recovery after a crash. */
const START_DEADLINE_MS = 120_000;
/** A start can fail for a moment, while the processes of a killed server are still ending. */
const MAX_LAUNCHES = 6;
const RELAUNCH_MS = 500;
const POLL_MS = 20;

export const clusterFolder = (dataDir: string): string => resolve(dataDir, "postgres");

/**
 * Starts the PostgreSQL of a data folder, or joins it if it is running, and restarts it if it dies. The server stops
 * when the last process that uses it calls `stop`.
 */
export async function startPrivatePostgres(dataDir: string): Promise<PrivatePostgres> {
  const folder = clusterFolder(dataDir);
  const address = socketAddress(folder);
  let stopping: Promise<void> | undefined;

  const hold = async (): Promise<Lease> => {
    const taken = await joinOrStart(folder, address);
    taken.once("end", () => {
      if (!stopping) lease = holdAgain();
    });
    return taken;
  };
  const holdAgain = async (): Promise<Lease | undefined> => {
    while (!stopping) {
      const taken = await hold().catch(() => sleep(RELAUNCH_MS, undefined));
      if (taken) return taken;
    }
    return undefined;
  };
  const stop = async (): Promise<void> => {
    const held = await lease;
    try {
      if (held && (await leaveAsLast(held).catch(() => false))) await stopPostmaster(folder);
    } finally {
      await held?.end();
      address.release();
    }
  };

  let lease: Promise<Lease | undefined> = hold();
  try {
    await lease;
  } catch (error) {
    address.release();
    if (isProblem(error)) throw error;
    throw new Problem("unavailable", `The data folder ${dataDir} cannot be used: ${messageOf(error)}.`);
  }
  return { url: address.urlOf(DATABASE), stop: () => (stopping ??= stop()) };
}

async function joinOrStart(folder: string, address: SocketAddress): Promise<Lease> {
  mkdirSync(dirname(folder), { recursive: true, mode: 0o700 });
  accessSync(dirname(folder), constants.W_OK);
  let deadline = Date.now() + START_DEADLINE_MS;
  let launches = 0;
  let launched = false;
  let failure: string | undefined;
  while (true) {
    try {
      return await takeLease(address.urlOf("postgres"), DATABASE);
    } catch (error) {
      const { code, syscall } = error as NodeJS.ErrnoException;
      if (code === "EACCES") throw error;
      // A server that answers is alive, even where its process cannot be seen, as from another container.
      const absent = syscall === "connect" && !launched && !postmasterOf(folder);
      if (Date.now() > deadline || (absent && launches === MAX_LAUNCHES)) {
        throw new Problem("unavailable", `PostgreSQL did not start: ${failure ?? messageOf(error)}.`);
      }
      if (absent) {
        const { ended } = await launchServer(folder);
        launched = true;
        launches += 1;
        failure = undefined;
        deadline = Date.now() + START_DEADLINE_MS;
        void ended.then(async (cause) => {
          failure = cause;
          await sleep(RELAUNCH_MS, undefined, { ref: false });
          launched = false;
        });
      }
      await sleep(POLL_MS);
    }
  }
}

async function launchServer(folder: string): Promise<{ ended: Promise<string | undefined> }> {
  const account = accountFor(folder);
  const { bin } = await prepareCluster(folder, account);
  clearStaleLocks(folder);
  return { ended: launch({ program: join(bin, "postgres"), args: SERVER_ARGS, folder, account }, { outlive: true }) };
}
