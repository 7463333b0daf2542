import { Command, CommanderError, Option } from "commander";
import { isProblem, messageOf } from "@/lib/errors";
import { version } from "@/package.json";
import { plain } from "@/server/core/render/escape";
import { collect, letter, wholeNumber } from "./arguments";
import { withReporters, withSuiteOptions } from "./option-sets";

const BAD_USAGE = 2;
const COULD_NOT_TELL = 3;

/** Each subcommand's code is imported only when it runs. */
const exitWith =
  <Args extends unknown[]>(run: (...args: Args) => Promise<number>) =>
  async (...args: Args) => {
    process.exitCode = await run(...args);
  };

const program = new Command("assay")
  .description(
    "Tells you whether an API can be trusted, and proves it. `assay <target>` is short for `assay grade <target>`.",
  )
  .version(version)
  .enablePositionalOptions()
  .exitOverride()
  .addHelpText("after", "\nExit codes: 0 done, 1 a gate failed, 2 bad usage or input, 3 could not tell.");

const reporting = (name: string) =>
  program
    .command(name)
    .addOption(
      new Option("--format <format>", "how to print the result").choices(["text", "md", "json"]).default("text"),
    )
    .option("--out <file>", "write the result to a file");

const judging = (name: string) =>
  withReporters(reporting(name))
    .option("--baseline <report>", "exit 1 only on findings that this JSON report or receipt lacks")
    .option("--min-grade <letter>", "exit 1 below this grade", letter)
    .option("--min-score <score>", "exit 1 below this score", wholeNumber(100));

judging("grade")
  .summary("grade a live API")
  .argument("<target>", "the API's address; https unless it is a private host that speaks plain http")
  .option("--spec <file|url|->", "the contract to use, in place of the one that the host publishes")
  .option("--base-url <url>", "where the operations are, in place of the contract's servers")
  .option("-H, --header <'Name: value'>", "a header for the API's own origin; may be repeated", collect)
  .option(
    "--seed <number>",
    "chooses which operations are sampled; random unless given",
    wholeNumber(Number.MAX_SAFE_INTEGER),
  )
  .action(exitWith(async (target, options) => (await import("./grade")).grade(target, options)));

judging("score")
  .summary("grade an OpenAPI document alone")
  .argument("<file|url|->", "the document; - is standard input")
  .option("--query <words>", "score only the operations that mention all of these words")
  .option("--tag <tag>", "score only the operations with this tag")
  .option("--offline", "follow no reference to a URL")
  .action(exitWith(async (document, options) => (await import("./score")).score(document, options)));

program
  .command("spec-digest")
  .summary("print the pin of a spec or a suite")
  .argument("<file|->")
  .action(exitWith(async (file) => (await import("./spec-digest")).specDigest(file)));

withSuiteOptions(reporting("verify"))
  .summary("run a pinned spec against an API")
  .argument("<target>", "the API's address, with any base path")
  .requiredOption("--spec <file|->", "the pinned spec")
  .action(exitWith(async (target, options) => (await import("./suite")).suite(options.spec, { ...options, target })));

const suite = withSuiteOptions(reporting("suite"))
  .summary("run a suite; `suite init` and `suite import` write one")
  .argument("<file|->", "JSON or YAML")
  .option("--target <url>", "the API's address, in place of the variable baseUrl")
  .action(exitWith(async (file, options) => (await import("./suite")).suite(file, options)));

const drafting = (name: string) =>
  suite.command(name).option("--out <file>", "a new file to write: JSON if it ends in .json, else YAML");

drafting("init")
  .summary("write a starting suite from an OpenAPI document")
  .argument("<file|url|->", "the document")
  .option("--offline", "follow no reference to a URL")
  .action(exitWith(async (document, options) => (await import("./suite-drafts")).init(document, options)));

drafting("import")
  .summary("convert a Postman 2.1 collection")
  .argument("<collection|->")
  .option("-e, --environment <file>", "a Postman environment; may be repeated", collect)
  .action(exitWith(async (file, options) => (await import("./suite-drafts")).importCollection(file, options)));

withReporters(reporting("outcome"))
  .summary("ask several providers for one value, and exit 1 unless enough agree")
  .argument("<request|->", "JSON or YAML, as POST /api/v1/outcomes takes it")
  .action(exitWith(async (request, options) => (await import("./outcome")).outcome(request, options)));

reporting("diff")
  .summary("list the changes between two documents, and exit 1 on a breaking one")
  .argument("<old>", "a file, a URL, or - for standard input")
  .argument("<new>")
  .option("--offline", "follow no reference to a URL")
  .action(exitWith(async (before, after, options) => (await import("./diff")).diff(before, after, options)));

reporting("rejudge")
  .summary("check a receipt, or a monitor's exported history, offline")
  .argument("<receipt|->", "the receipt's file; - is standard input")
  .option("--keys <file|url>", "the issuer's public keys, as at /.well-known/jwks.json")
  .option("--allow-unsigned", "accept a local receipt, which has no signature")
  .action(exitWith(async (receipt, options) => (await import("./rejudge")).rejudgeCommand(receipt, options)));

program
  .command("mcp")
  .summary("serve Assay's tools to an agent on standard input and output")
  .action(exitWith(async () => (await import("./mcp")).mcp()));

program
  .command("apply")
  .summary("create and update monitors from a file, on the server at ASSAY_URL")
  .argument("<file|->", "YAML or JSON, as in monitors: [{ name, url, every: 30s }]; - is standard input")
  .option("--dry-run", "show what would change, and change nothing")
  .option("--prune", "also delete the monitors that the file does not list, with their history")
  .option("--allow-empty", "let --prune with an empty list delete every monitor")
  .addOption(new Option("--format <format>", "how to print the result").choices(["text", "json"]).default("text"))
  .addHelpText("after", "\nThe key comes from ASSAY_API_KEY, or from the file that ASSAY_API_KEY_FILE names.")
  .action(exitWith(async (file, options) => (await import("./apply")).apply(file, options)));

program
  .command("serve")
  .summary("run the web app")
  .option("--dev", "serve from the sources, reloading on change")
  .action(exitWith(async (options) => (await import("./serve")).serve(options)));

program
  .command("worker")
  .summary("run monitors and send alerts, without the web app")
  .action(exitWith(async () => (await import("./worker")).worker()));

program
  .command("admin")
  .summary("operator tasks")
  .argument("[task...]")
  .helpOption(false)
  .allowUnknownOption()
  .passThroughOptions()
  .action(exitWith(async (args) => (await import("./admin")).admin(args)));

/** A misspelt subcommand must not be taken for a host, so the short form needs something that only addresses have. */
function withDefaultCommand(args: string[]): string[] {
  const named = program.commands.some((command) => command.name() === args[0]);
  return !named &&
    args.some((arg) => !arg.startsWith("-") && /[.:]|^localhost$/.test(arg)) &&
    /^-|[.:]|^localhost$/.test(args[0] ?? "")
    ? ["grade", ...args]
    : args;
}

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : BAD_USAGE;
  const problem = isProblem(error);
  process.stderr.write(`assay: ${problem ? "" : "Assay itself failed: "}${plain(messageOf(error))}\n`);
  return problem ? error.exitCode : COULD_NOT_TELL;
}

// Whoever writes hears of the error too, and decides what it means.
process.stdout.on("error", () => {});

program.parseAsync(withDefaultCommand(process.argv.slice(2)), { from: "user" }).catch((error) => {
  process.exitCode = report(error);
});
