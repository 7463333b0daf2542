import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import envPaths from "env-paths";

/**
 * The folder of a package, given as `name@version`, that is no dependency of the project. It comes from the npm prefix
 * in ASSAY_BENCH_PACKAGES if that has it, and is otherwise installed once into the user's cache folder.
 */
export async function outsidePackage(spec: string): Promise<string> {
  const [, name, version] = /^(.+)@(\d+\.\d+\.\d+\S*)$/.exec(spec) ?? [];
  if (!name) throw new Error(`"${spec}" must name an exact version, as in name@1.2.3.`);
  const folderIn = (prefix: string) => join(prefix, "node_modules", name);
  const holdsIt = (prefix: string) => {
    const manifest = join(folderIn(prefix), "package.json");
    // npm writes .package-lock.json last, so an interrupted install lacks it.
    const whole = existsSync(manifest) && existsSync(join(prefix, "node_modules", ".package-lock.json"));
    return whole && JSON.parse(readFileSync(manifest, "utf8")).version === version;
  };

  const given = process.env.ASSAY_BENCH_PACKAGES;
  if (given && holdsIt(given)) return folderIn(given);
  const cache = join(envPaths("assay-bench", { suffix: "" }).cache, spec.replace("/", "+"));
  if (!holdsIt(cache)) {
    mkdirSync(cache, { recursive: true });
    const flags = ["--prefix", cache, "--ignore-scripts", "--no-audit", "--no-fund"];
    execFileSync("npm", ["install", ...flags, spec], { cwd: cache, stdio: ["ignore", 2, 2] });
  }
  return folderIn(cache);
}
