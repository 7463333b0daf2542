import { posix } from "node:path";
import { clip } from "@/lib/clip";
import type { Finding } from "@/lib/grade/result";
import type { Evidence } from "../../evidence";
import { compareText, type Source } from "../../openapi/node";
import type { Judgement } from "../check";
import { curlFor } from "./curl";

function nameOfFile(url: string, rootUrl: string | undefined): string {
  if (!url.startsWith("file:") || !rootUrl?.startsWith("file:")) return url;
  return posix.relative(posix.dirname(new URL(rootUrl).pathname), new URL(url).pathname);
}

const compare = (a = "", b = "") => compareText(a, b);

/** Turns failed judgements into findings. Source lines are filled in last, in one pass over each file. */
export class FindingWriter {
  readonly #placed = new Map<Source, Finding[]>();

  constructor(
    private readonly evidence: Evidence,
    private readonly root: Source | undefined,
  ) {}

  write(judgements: Judgement[]): Finding[] {
    const findings: Finding[] = [];
    for (const { operation, outcome } of judgements) {
      if (outcome.verdict !== "fail") continue;
      const first = findings.length;
      for (const { message, node = operation?.node, exchange, at, expected, seen } of outcome.faults) {
        const finding: Finding = {
          operation: operation?.label,
          pointer: node?.pointer,
          line: undefined,
          file: node && node.source !== this.root ? nameOfFile(node.source.url, this.root?.url) : undefined,
          message: clip(message),
          at,
          expected: expected && clip(expected),
          seen: seen && clip(seen),
          exchange: exchange?.id,
          curl: exchange && curlFor(exchange, this.evidence),
        };
        if (node) this.#place(node.source, finding);
        findings.push(finding);
      }
      if (findings.length - first > 1) this.#order(findings, first);
    }
    return findings;
  }

  addLines(): void {
    for (const [source, findings] of this.#placed) {
      const lines = source.linesOf(new Set(findings.map(({ pointer }) => pointer ?? "")));
      for (const finding of findings) finding.line = lines.get(finding.pointer ?? "");
    }
  }

  #place(source: Source, finding: Finding): void {
    const placed = this.#placed.get(source);
    if (placed) placed.push(finding);
    else this.#placed.set(source, [finding]);
  }

  /** So that the order of a document's keys does not show in its report. */
  #order(findings: Finding[], from: number): void {
    const sorted = findings.splice(from).sort((a, b) => compare(a.pointer, b.pointer) || compare(a.at, b.at));
    for (const finding of sorted) findings.push(finding);
  }
}
