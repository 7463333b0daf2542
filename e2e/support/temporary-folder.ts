import { mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isRunning, stopPostmaster } from "@/server/runtime/postgres/postmaster";
import { clusterFolder } from "@/server/runtime/postgres/private-cluster";

const PREFIX = "assay-run-";

export const temporaryDataDir = (): string => mkdtempSync(join(tmpdir(), `${PREFIX}${process.pid}-`));

export async function removeDataDir(dataDir: string): Promise<void> {
  await stopPostmaster(clusterFolder(dataDir));
  rmSync(dataDir, { recursive: true, force: true, maxRetries: 3 });
}

/** A killed run cannot clean up, and its PostgreSQL would go on for ever. */
export async function removeAbandonedDataDirs(): Promise<void> {
  for (const name of readdirSync(tmpdir()).filter((entry) => entry.startsWith(PREFIX))) {
    const folder = join(tmpdir(), name);
    const pid = Number(/^(\d+)-\w{6}$/.exec(name.slice(PREFIX.length))?.[1]);
    const ours = statSync(folder, { throwIfNoEntry: false })?.uid === process.getuid?.();
    if (pid && ours && !isRunning(pid)) await removeDataDir(folder);
  }
}
