import { Problem } from "@/lib/errors";
import type { Account } from "./account";
import { installProgram, postgresPackages } from "./install";
import { findInstallations, type Installation } from "./installations";

export async function newestInstallation(account: Account): Promise<Installation> {
  const [installed] = findInstallations(account);
  if (installed) return installed;
  await installProgram("PostgreSQL", postgresPackages());
  const [added] = findInstallations(account);
  if (added) return added;
  throw new Problem(
    "unavailable",
    "The installed PostgreSQL is too old or cannot be run: put version 13 or later on PATH, or set DATABASE_URL.",
  );
}

/** Only the major version that wrote a cluster can open it. */
export async function installationFor(folder: string, major: number, account: Account): Promise<Installation> {
  const newest = await newestInstallation(account);
  const match = newest.major === major ? newest : findInstallations(account).find((found) => found.major === major);
  if (match) return match;
  const upgrade =
    newest.major > major ? `, or move the data to ${newest.major} with pg_upgrade (docs/database.md)` : "";
  throw new Problem(
    "unavailable",
    `The database in ${folder} is from PostgreSQL ${major} but ${newest.major} is installed, so it was left untouched: install PostgreSQL ${major} beside it${upgrade}.`,
  );
}
