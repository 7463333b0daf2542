import { availableParallelism, cpus } from "node:os";
import { messageOf } from "@/lib/errors";
import type { Benchmark } from "./benchmark";
import { dashboard } from "./benchmarks/dashboard";
import { gradeLive } from "./benchmarks/grade-live";
import { historyChart } from "./benchmarks/history-chart";
import { monitorLoad } from "./benchmarks/monitor-load";
import { outcome } from "./benchmarks/outcome";
import { readReport } from "./benchmarks/read-report";
import { scoreJson } from "./benchmarks/score-json";
import { scoreLarge } from "./benchmarks/score-large";
import { scoreYaml } from "./benchmarks/score-yaml";
import { storedPage } from "./benchmarks/stored-page";
import { suiteBenchmarks } from "./benchmarks/suite";

const BENCHMARKS: Benchmark[] = [
  scoreJson,
  scoreYaml,
  scoreLarge,
  gradeLive,
  storedPage,
  readReport,
  historyChart,
  dashboard,
  outcome,
  monitorLoad,
  ...suiteBenchmarks,
];

const filters = process.argv.slice(2);
const chosen = BENCHMARKS.filter(({ name }) => filters.length === 0 || filters.some((part) => name.includes(part)));
if (chosen.length === 0) {
  console.error(`No such benchmark. There are: ${BENCHMARKS.map(({ name }) => name).join(", ")}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}`);
for (const { name, title, run } of chosen) {
  console.log(`\n${name}: ${title}`);
  try {
    const { figures, targets } = await run();
    for (const [label, figure] of Object.entries(figures)) console.log(`  ${label.padEnd(36)} ${figure}`);
    for (const target of targets) {
      const met = "atLeast" in target ? target.value >= target.atLeast : target.value <= target.atMost;
      const goal = "atLeast" in target ? `at least ${target.atLeast}` : `at most ${target.atMost}`;
      console.log(`  ${met ? "met   " : "MISSED"} ${target.label}: ${target.value.toFixed(2)} (${goal})`);
    }
  } catch (error) {
    console.error(`  FAILED ${messageOf(error)}`);
    process.exitCode = 1;
  }
}
