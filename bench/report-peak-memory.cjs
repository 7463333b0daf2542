// Preloaded into each timed process: reports its peak resident kilobytes on descriptor 3.
const { readFileSync, writeSync } = require("node:fs");

// On Linux, maxRSS starts from the size of the parent at the fork.
const peak = () =>
  process.platform === "linux"
    ? /VmHWM:\s+(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1]
    : process.resourceUsage().maxRSS;

process.on("exit", () => writeSync(3, `${peak()}\n`));
