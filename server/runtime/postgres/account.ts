import { execFileSync, spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { dirname } from "node:path";
import { Problem } from "@/lib/errors";

/** Spawn options that name who runs PostgreSQL. Empty means this process's own user. */
export type Account = { uid?: number; gid?: number };

export const isRoot = (): boolean => process.getuid?.() === 0;

const isKnown = (user: string | number): boolean => spawnSync("id", [String(user)]).status === 0;

function ownerOf(path: string): Required<Account> | undefined {
  const found = statSync(path, { throwIfNoEntry: false });
  return found && found.uid !== 0 ? { uid: found.uid, gid: found.gid } : undefined;
}

/** PostgreSQL refuses to run as root, so root hands it to a system account. */
export function defaultAccount(): Account {
  if (!isRoot()) return {};
  const name = ["postgres", "nobody"].find(isKnown);
  if (!name) {
    throw new Problem("unavailable", "PostgreSQL cannot run as root and has no account: run `useradd -r postgres`.");
  }
  const id = (flag: string) => Number(execFileSync("id", [flag, name], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}

/** Root, working in another user's data folder, must leave a cluster that this user can still run. */
export function accountFor(cluster: string): Account {
  if (!isRoot()) return {};
  const dataOwner = ownerOf(dirname(cluster));
  // initdb needs a named user, which the owner of a container's volume often is not.
  return ownerOf(cluster) ?? (dataOwner && isKnown(dataOwner.uid) ? dataOwner : defaultAccount());
}
