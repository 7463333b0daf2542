import { readFileSync } from "node:fs";

/** Linux counts CPU time in these, whatever its kernel's own tick. */
const TICKS_PER_SECOND = 100;

/** Empty for a process that has just ended. */
function procFile(pid: number, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "utf8");
  } catch {
    return "";
  }
}

export const childrenOf = (pid: number): number[] =>
  procFile(pid, `task/${pid}/children`).split(" ").filter(Boolean).map(Number);

const treeOf = (pid: number): number[] => [pid, ...childrenOf(pid).flatMap(treeOf)];

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** Of a process and all that it started, those that have ended included. */
export const cpuSeconds = (root: number): number =>
  sum(treeOf(root).flatMap((pid) => procFile(pid, "stat").split(") ")[1]?.split(" ").slice(11, 15).map(Number) ?? [])) /
  TICKS_PER_SECOND;

/** Proportional set size, so that PostgreSQL's shared buffers count once. */
export const megabytes = (root: number): number =>
  sum(treeOf(root).map((pid) => Number(/^Pss:\s+(\d+)/m.exec(procFile(pid, "smaps_rollup"))?.[1] ?? 0))) / 1024;
