import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./root.mjs";
import { runOrExit } from "./run.mjs";

const packagesIn = (lockFile) => JSON.parse(readFileSync(join(ROOT, lockFile), "utf8")).packages;

/** npm writes down what it installed once it has finished, so an install made by hand counts too. */
function areInstalled() {
  const record = "node_modules/.package-lock.json";
  if (!existsSync(join(ROOT, record))) return false;
  const installed = packagesIn(record);
  return Object.entries(packagesIn("package-lock.json")).every(
    ([path, { version, optional }]) =>
      path === "" || (installed[path] ? installed[path].version === version : optional),
  );
}

export async function ensurePackages() {
  // Building needs the development packages, which NODE_ENV=production would leave out.
  if (!areInstalled()) await runOrExit("npm", ["install", "--no-save", "--include=dev", "--no-audit", "--no-fund"]);
}
