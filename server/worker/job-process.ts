import { Worker } from "node:worker_threads";
import { isProblem } from "@/lib/errors";
import { JOBS } from "./jobs";
import type { Ending, Order, Reply } from "./protocol";

// A thread of its own watches the server, because a job that is busy would never notice that it had died.
const WATCHDOG = `
  const { workerData: server } = require("node:worker_threads");
  setInterval(() => process.ppid === server || process.kill(process.pid, "SIGKILL"), 500);
`;
new Worker(WATCHDOG, { eval: true, workerData: process.ppid, execArgv: [] }).unref();
process.on("disconnect", () => process.exit());

// These reach the whole process group. The server gives running jobs a moment, and then ends them itself.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});

const reply = (message: Reply) => process.send?.(message);

async function perform({ name, input }: Order): Promise<Ending> {
  try {
    return { output: await JOBS[name](input as never, (step) => reply({ step })) };
  } catch (error) {
    if (isProblem(error)) return { problem: { code: error.code, message: error.message } };
    return { bug: (error instanceof Error && error.stack) || String(error) };
  }
}

process.on("message", async (order: Order) => reply({ ending: await perform(order), rss: process.memoryUsage.rss() }));
