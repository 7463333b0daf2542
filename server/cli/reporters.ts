import { mkdir } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { messageOf, Problem } from "@/lib/errors";
import type { Run } from "@/server/core/kind";
import { localStamp } from "@/server/core/local-stamp";
import { junitXml } from "@/server/core/render/junit";
import { emit, type Format, type OutputOptions, saveFile, wantsColour } from "./output";

export interface ReporterOptions extends OutputOptions {
  json?: boolean;
  reporter?: string[];
  reporterOut?: string;
  reporterJunitOut?: string;
  reporterJsonOut?: string;
  receipt?: string;
}

interface Report {
  format: Format | "junit";
  out?: string;
  /** Its folder is made if need be: a fresh checkout has no `reports/`. */
  isArtifact?: boolean;
}

export type Renderings = Record<Report["format"], (style: { colour: boolean; indent?: number }) => string>;

/** A run, or the text of the receipt that a server has signed for it. */
type Attestable = (Run & { kind: string; judge: string }) | string;

const badUsage = (message: string) => new Problem("bad-input", message);

function reportsOf(options: ReporterOptions): Report[] {
  const { json, format, out, reporter = [json ? "json" : "cli"], reporterOut } = options;
  const named = new Set(reporter.flatMap((list) => list.split(",")).map((name) => name.trim()));
  const unknown = [...named].find((name) => !["cli", "junit", "json"].includes(name));
  if (unknown !== undefined) throw badUsage(`There is no reporter "${unknown}": give cli, junit or json.`);
  const own = { junit: options.reporterJunitOut, json: options.reporterJsonOut };
  const reports = (["junit", "json"] as const)
    .filter((name) => named.has(name) || own[name] !== undefined)
    .map((name): Report => ({ format: name, out: own[name] ?? reporterOut, isArtifact: true }));
  if (reporterOut !== undefined && !reports.some((report) => report.out === reporterOut))
    throw badUsage("--reporter-out needs --reporter junit or --reporter json.");
  const homeless = reports.find((report) => report.out === undefined);
  if (homeless && !named.has("cli")) homeless.out = out;
  else if (named.has("cli") || out !== undefined) reports.unshift({ format: json ? "json" : format, out });
  return reports;
}

/** Where a command's result goes. Made before the work, so that flags which cannot be obeyed cost no run. */
export class Reporters {
  readonly #reports: Report[];
  readonly #receipt: string | undefined;

  /** `inputs` are the files that the command reads, which no report may replace. */
  constructor(options: ReporterOptions, inputs: (string | undefined)[]) {
    this.#reports = reportsOf(options);
    this.#receipt = options.receipt;
    if (this.#reports.filter(({ format, out }) => out === undefined && /junit|json/.test(format)).length > 1)
      throw badUsage("Two reports cannot share standard output: give --reporter-junit-out or --reporter-json-out.");
    const taken = new Map(inputs.flatMap((path) => (path ? [[resolve(path), "is read by this run"]] : [])));
    for (const path of [...this.#reports.map(({ out }) => out), options.receipt]) {
      if (path === undefined) continue;
      if (path === "") throw badUsage("The name of a report's file is empty.");
      const use = taken.get(resolve(path));
      if (use) throw badUsage(`${path} ${use}, so a report cannot be written there.`);
      taken.set(resolve(path), "takes another report");
    }
  }

  /** A person is looking at the text report. */
  get isOnScreen(): boolean {
    return process.stdout.isTTY && this.#reports.some(({ format, out }) => format === "text" && !out);
  }

  /** When `work` throws, report files say so: one left from an earlier run would be published as this one's. */
  async during<Done>(work: () => Promise<Done>): Promise<Done> {
    try {
      return await work();
    } catch (error) {
      const message = messageOf(error);
      const cases = [{ name: "run", outcome: "error" as const, message }];
      const artifacts = this.#reports.filter(({ isArtifact, out }) => isArtifact && out);
      await Promise.allSettled(
        artifacts.map((report) =>
          this.#write(
            report,
            report.format === "junit"
              ? junitXml("assay", [{ name: "assay", cases }])
              : JSON.stringify({ passed: false, error: message }),
          ),
        ),
      );
      throw error;
    }
  }

  /** Each is tried whatever becomes of the others, so that one bad path does not lose the run. */
  async publish(renderings: Renderings, run: Attestable): Promise<void> {
    const written = await Promise.allSettled([
      ...this.#reports.map((report) => {
        const indent = process.stdout.isTTY && !report.out ? 2 : undefined;
        return this.#write(report, renderings[report.format]({ colour: wantsColour(report), indent }));
      }),
      this.#receipt && saveReceipt(this.#receipt, run),
    ]);
    for (const outcome of written) if (outcome.status === "rejected") throw outcome.reason;
  }

  async #write(report: Report, content: string): Promise<void> {
    const { out, isArtifact } = report;
    // A folder that cannot be made shows as a file that cannot be written.
    if (out && isArtifact) await mkdir(dirname(out), { recursive: true }).catch(() => {});
    const givesWay = !out && !isArtifact && this.#reports.some((other) => other.isArtifact && !other.out);
    if (givesWay) process.stderr.write(`${content}\n`);
    else await emit(content, report);
  }
}

async function saveReceipt(path: string, run: Attestable): Promise<void> {
  if (typeof run === "string") return saveFile(path, run);
  const { draftReceipt, receiptText } = await import("@/server/core/attest");
  await saveFile(path, receiptText(draftReceipt(run, localStamp()), null));
}
