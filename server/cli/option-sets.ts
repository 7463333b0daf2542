import { type Command, InvalidArgumentError } from "commander";
import { collect, wholeNumber } from "./arguments";

function positive(text: string): number {
  if (!/^[1-9]\d{0,2}$/.test(text)) throw new InvalidArgumentError("Give a whole number from 1 to 999.");
  return Number(text);
}

export const withReporters = (command: Command): Command =>
  command
    .option("--receipt <file>", "save an unsigned receipt, with the evidence")
    .option("--json", "short for --format json")
    .option("--reporter <cli|junit|json>", "may be repeated or comma-separated", collect)
    .option("--reporter-out <file>", "where the one junit or json report goes")
    .option("--reporter-junit-out <file>", "write a JUnit report there")
    .option("--reporter-json-out <file>", "write a JSON report there");

export const withSuiteOptions = (command: Command): Command =>
  withReporters(command)
    .option("--expect-digest <pin>", "send nothing unless the file has this SHA-256", collect)
    .option("--env <name>", "one of the suite's environments")
    .option("--env-var <name=value>", "set a variable; may be repeated", collect)
    .option("-H, --header <'Name: value'>", "a header for every request; may be repeated", collect)
    .option("--iteration-data <file>", "run once for each row of a CSV or a JSON list")
    .option("--concurrency <number>", "run rows, and neighbouring reads, side by side", positive)
    .option("--remote", "have the server at ASSAY_URL run it with the workspace's secrets, and sign the receipt")
    .option("--credential <name>", "with --remote, a stored credential for every request")
    .option("--bail", "after a failure, run only clean-up")
    .option("--timeout <seconds>", "for each request; 10 unless given", positive)
    .option("--seed <number>", "chooses the operations that a grade samples", wholeNumber(Number.MAX_SAFE_INTEGER));
