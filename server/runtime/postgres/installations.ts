import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { type Account, isRoot } from "./account";

export type Installation = { bin: string; major: number };

const OLDEST_MAJOR = 13;

/** Where Assay has conda install PostgreSQL. Root's home is closed to the account that would run it. */
export const ownCondaPrefix = (): string =>
  isRoot() ? "/opt/assay-postgresql" : join(homedir(), ".conda", "envs", "assay-postgresql");

export const pathFolders = (): string[] => (process.env.PATH ?? "").split(delimiter).filter(Boolean);

function children(parent: string, prefix = ""): string[] {
  try {
    return readdirSync(parent)
      .filter((name) => name.startsWith(prefix))
      .map((name) => join(parent, name));
  } catch {
    return [];
  }
}

function usualFolders(): string[] {
  const homebrew = [process.env.HOMEBREW_PREFIX, "/opt/homebrew", "/usr/local", "/home/linuxbrew/.linuxbrew"];
  const conda = [
    process.env.CONDA_PREFIX,
    process.env.MAMBA_ROOT_PREFIX,
    "/opt/conda",
    ...[".conda", "miniforge3", "miniconda3", "anaconda3", "micromamba", ".local/share/mamba"].map((name) =>
      join(homedir(), name),
    ),
  ];
  const prefixes = [
    ...children("/usr/lib/postgresql"),
    ...children("/usr", "pgsql-"),
    ...homebrew.flatMap((root) => (root ? children(join(root, "opt"), "postgresql") : [])),
    ...conda.flatMap((root) => (root ? [root, ...children(join(root, "envs"))] : [])),
    ownCondaPrefix(),
  ];
  return [...pathFolders(), ...prefixes.map((prefix) => join(prefix, "bin"))];
}

/** The supported PostgreSQL servers that the account can run, newest first. */
export function findInstallations(account: Account, folders = usualFolders()): Installation[] {
  const bins = folders
    .filter((folder) => existsSync(join(folder, "postgres")))
    .map((folder) => dirname(realpathSync(join(folder, "postgres"))))
    .filter((bin) => existsSync(join(bin, "initdb")));
  return [...new Set(bins)]
    .map((bin) => {
      const { stdout } = spawnSync(join(bin, "postgres"), ["--version"], { ...account, cwd: "/", encoding: "utf8" });
      return { bin, major: Number(/\(PostgreSQL\) (\d+)/.exec(stdout ?? "")?.[1]) };
    })
    .filter(({ major }) => major >= OLDEST_MAJOR)
    .sort((a, b) => b.major - a.major);
}
