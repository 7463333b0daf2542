import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./root.mjs";

function filesIn(path) {
  const found = statSync(join(ROOT, path), { throwIfNoEntry: false });
  if (!found?.isDirectory()) return found ? [path] : [];
  return readdirSync(join(ROOT, path)).flatMap((name) => filesIn(join(path, name)));
}

/** A digest of these facts, and of the names and contents of the files under these paths, tests apart. */
export function fingerprint(paths, facts) {
  const hash = createHash("sha256").update(JSON.stringify(facts));
  for (const file of paths.flatMap(filesIn).sort()) {
    if (!/\.test\.\w+$/.test(file)) hash.update(`\0${file}\0`).update(readFileSync(join(ROOT, file)));
  }
  return hash.digest("hex");
}

export const isStamped = (stamp, digest) => existsSync(stamp) && readFileSync(stamp, "utf8") === digest;

/** The stamp is absent while the work goes on, so interrupted work is done again. */
export async function stampAfter(stamp, digest, work) {
  rmSync(stamp, { force: true });
  await work();
  writeFileSync(stamp, digest);
}
