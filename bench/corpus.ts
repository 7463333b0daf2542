// Scores the documents of APIs.guru's directory. docs/calibration.md describes the options.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { documentChecks } from "@/server/core/grade/checks/document-checks";
import { corpusDocuments } from "./corpus/documents";
import { printFindings } from "./corpus/findings";
import { printSpread, scoreAll, scoresOf } from "./corpus/spread";

const STANDING = fileURLToPath(new URL("../server/core/grade/standing.json", import.meta.url));

// The generated validators are loaded with `require`, which a bundle has and a module run from source lacks.
globalThis.require ??= createRequire(new URL("../server/core/openapi/", import.meta.url));

const { values } = parseArgs({
  options: {
    findings: { type: "string" },
    count: { type: "string", default: "20" },
    seed: { type: "string", default: "1" },
    "per-provider": { type: "string" },
  },
});

function positive(name: string, text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new Error(`--${name} takes a positive whole number, not "${text}".`);
  return Number(text);
}

function checkNamed(id: string) {
  const check = documentChecks.find((candidate) => candidate.id === id);
  if (!check) throw new Error(`There is no document check named "${id}".`);
  return check;
}

const cap = values["per-provider"] === undefined ? undefined : positive("per-provider", values["per-provider"]);

if (values.findings !== undefined) {
  const checks = values.findings === "all" ? documentChecks : values.findings.split(",").map(checkNamed);
  printFindings(await corpusDocuments(values.seed, cap ?? 1), checks, positive("count", values.count), values.seed);
} else {
  const { scored, faults } = await scoreAll(await corpusDocuments(values.seed, cap ?? Number.POSITIVE_INFINITY));
  printSpread(scored);
  if (faults.length > 0) {
    console.error(`\n${faults.join("\n")}`);
    process.exitCode = 1;
  } else if (cap === undefined) {
    const scores = scoresOf(scored);
    const atScore = Array.from({ length: 101 }, (_, score) => scores.filter((other) => other === score).length);
    writeFileSync(STANDING, `${JSON.stringify({ among: scores.length, atScore })}\n`);
    execFileSync("npx", ["biome", "format", "--write", STANDING]);
    console.log("\nNo crash and no lost operation. Wrote server/core/grade/standing.json.");
  }
}
