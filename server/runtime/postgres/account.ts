import { execFileSync, spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { Problem } from "@/lib/errors";

/** Spawn options that name who runs PostgreSQL. Empty means this process's own user. */
export type Account = { uid?: number; gid?: number };

export const isRoot = (): boolean => process.getuid?.() === 0;

/** PostgreSQL refuses to run as root, so root hands it to whoever owns the data, or else to a system account. */
export function accountFor(...folders: string[]): Account {
  if (!isRoot()) return {};
  for (const folder of folders) {
    const owner = statSync(folder, { throwIfNoEntry: false });
    if (owner && owner.uid !== 0) return { uid: owner.uid, gid: owner.gid };
  }
  const name = ["postgres", "nobody"].find((candidate) => spawnSync("id", [candidate]).status === 0);
  if (!name) {
    throw new Problem("unavailable", "PostgreSQL cannot run as root and has no account: run `useradd -r postgres`.");
  }
  const id = (flag: string) => Number(execFileSync("id", [flag, name], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}
