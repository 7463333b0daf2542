import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./root.mjs";

export function currentCommit() {
  // Unpacked inside someone else's repository, git would name their commit.
  if (!existsSync(join(ROOT, ".git"))) return "unknown";
  return spawnSync("git", ["rev-parse", "HEAD"], { cwd: ROOT, encoding: "utf8" }).stdout?.trim() || "unknown";
}
