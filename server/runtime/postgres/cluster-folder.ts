import { execFileSync } from "node:child_process";
import {
  chmodSync,
  chownSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { Problem } from "@/lib/errors";
import type { Account } from "./account";
import { installationFor, newestInstallation } from "./choose-installation";
import type { Installation } from "./installations";
import { isRunning } from "./postmaster";
import { launch } from "./program";

export const SUPERUSER = "assay";

// The C locale exists everywhere, and no system upgrade reorders its indexes.
const INITDB_ARGS = [
  `--username=${SUPERUSER}`,
  "--encoding=UTF8",
  "--locale=C",
  "--auth-local=trust",
  "--auth-host=reject",
  "--data-checksums",
];

/** Makes the folder hold a cluster that the account can run, and returns the PostgreSQL that opens it. */
export async function prepareCluster(folder: string, account: Account): Promise<Installation> {
  const versionFile = join(folder, "PG_VERSION");
  removeAbandonedDrafts(folder);
  if (!existsSync(versionFile)) await createCluster(folder, account);
  const installation = await installationFor(folder, Number.parseFloat(readFileSync(versionFile, "utf8")), account);
  // A copy or a restore changes the owner and the mode, and PostgreSQL insists on both.
  if (account.uid !== undefined && statSync(folder).uid !== account.uid) {
    execFileSync("chown", ["-R", `${account.uid}:${account.gid}`, `${folder}/`]);
  }
  chmodSync(folder, 0o700);
  return installation;
}

/** Built aside and renamed into place, so an interrupted or simultaneous first start never leaves half a cluster. */
async function createCluster(folder: string, account: Account): Promise<void> {
  const { bin } = await newestInstallation(account);
  const draft = mkdtempSync(`${folder}.draft-${process.pid}-`);
  try {
    chownSync(draft, account.uid ?? -1, account.gid ?? -1);
    const failure = await launch({ program: join(bin, "initdb"), args: INITDB_ARGS, folder: draft, account });
    if (failure) throw new Problem("unavailable", `PostgreSQL could not create its database: ${failure}.`);
    renameSync(draft, folder);
  } catch (error) {
    if (existsSync(join(folder, "PG_VERSION"))) return;
    if ((error as NodeJS.ErrnoException).code !== "ENOTEMPTY") throw error;
    throw new Problem("unavailable", `${folder} holds files but no PostgreSQL database: restore it or move it away.`);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

function removeAbandonedDrafts(folder: string): void {
  for (const name of readdirSync(dirname(folder))) {
    const [, of, pid] = /^(.+)\.draft-(\d+)-/.exec(name) ?? [];
    if (of !== basename(folder) || isRunning(Number(pid))) continue;
    try {
      rmSync(join(dirname(folder), name), { recursive: true, force: true });
    } catch {
      // Its initdb is still writing there. The next start removes it.
    }
  }
}
