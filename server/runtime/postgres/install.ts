import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline/promises";
import { Problem } from "@/lib/errors";
import { isRoot } from "./account";
import { ownCondaPrefix, pathFolders } from "./installations";

/** What installing depends on, and acts through. */
export type Machine = {
  root: boolean;
  has(program: string): boolean;
  /** Absent where there is no terminal. */
  confirm?: (question: string) => Promise<boolean>;
  run(line: string): boolean;
};

/** A program's packages, by the package manager that has them. */
export type Packages = Partial<Record<"apt-get" | "dnf" | "apk" | "pacman" | "brew" | "conda", string>>;

const SYSTEM_COMMANDS = [
  ["apt-get", ["apt-get update", "apt-get install -y"]],
  ["dnf", ["dnf install -y"]],
  ["apk", ["apk add"]],
  ["pacman", ["pacman -S --noconfirm"]],
] as const;

export const shellWord = (word: string): string =>
  /^[\w./@=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

export const postgresPackages = (): Packages => ({
  "apt-get": "postgresql",
  dnf: "postgresql-server",
  apk: "postgresql",
  pacman: "postgresql",
  brew: "postgresql@17",
  conda: `-p ${shellWord(ownCondaPrefix())} postgresql`,
});

async function confirm(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl-C and Ctrl-D mean no.
  const closed = new Promise<string>((resolve) => terminal.once("close", () => resolve("")));
  const answer = await Promise.race([terminal.question(`${question} [y/N] `).catch(() => ""), closed]);
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}

export const thisMachine = (): Machine => ({
  root: isRoot(),
  has: (program) => pathFolders().some((folder) => existsSync(join(folder, program))),
  confirm: process.stdin.isTTY && process.stderr.isTTY ? confirm : undefined,
  run: (line) =>
    spawnSync(line, {
      shell: true,
      stdio: ["inherit", 2, 2],
      env: { DEBIAN_FRONTEND: "noninteractive", ...process.env },
    }).status === 0,
});

function installLine(packages: Packages, { root, has }: Machine): string | undefined {
  const [manager, steps] = SYSTEM_COMMANDS.find(([name]) => has(name) && packages[name]) ?? [];
  const system = manager && `${steps?.map((step) => (root ? step : `sudo ${step}`)).join(" && ")} ${packages[manager]}`;
  if (system && root) return system;
  // For other users, what needs no password comes first. Homebrew refuses root.
  if (packages.brew && has("brew") && !root) return `brew install ${packages.brew}`;
  const conda = ["micromamba", "mamba", "conda"].find(has);
  if (packages.conda && conda) return `${conda} create -y --override-channels -c conda-forge ${packages.conda}`;
  return system;
}

/** Asks first in a terminal, goes ahead unasked only as root without one, and otherwise names the line to run. */
export async function installProgram(name: string, packages: Packages, machine = thisMachine()): Promise<void> {
  const line = installLine(packages, machine);
  if (!line) throw new Problem("unavailable", `${name} is not installed, and no known package manager was found.`);
  const agreed = machine.confirm ? await machine.confirm(`${name} is not installed. Run \`${line}\`?`) : machine.root;
  if (!agreed) throw new Problem("unavailable", `${name} is not installed; install it with: ${line}`);
  if (!machine.run(line)) throw new Problem("unavailable", `${name} could not be installed with: ${line}`);
}
