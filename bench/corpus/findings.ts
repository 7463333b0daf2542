import { readFileSync } from "node:fs";
import { contractOf } from "@/e2e/fixtures/contract";
import type { Check, Fault } from "@/server/core/grade/check";
import { bodyShapeOf, successesOf } from "@/server/core/grade/contract/bodies";
import type { Operation } from "@/server/core/openapi/model";
import { nonNullShapeOf, type Shape } from "@/server/core/openapi/shape";
import { type CorpusDocument, shuffled } from "./documents";

const clipped = (text: string, length: number) => text.replace(/\s+/g, " ").slice(0, length);

/** "{data[] meta{next total}}" */
function outline(shape: Shape | undefined, depth = 0): string {
  if (!shape) return "";
  if (shape.types.includes("array")) return "[]";
  if (shape.properties.size === 0 || depth > 1) return "";
  const members = [...shape.properties].slice(0, depth === 0 ? 12 : 5);
  const more = shape.properties.size > members.length ? " …" : "";
  return `{${members.map(([name, schema]) => name + outline(nonNullShapeOf(schema), depth + 1)).join(" ")}${more}}`;
}

export function contextOf(operation: Operation): string {
  const { label, summary, description, parameters, requestBody } = operation;
  const inputs = parameters.filter((parameter) => parameter.in !== "path").map(({ name }) => name);
  const body = outline(bodyShapeOf(requestBody?.content ?? []), 0);
  const answer = outline(bodyShapeOf(successesOf(operation)[0]?.content ?? []));
  const takes = clipped([...inputs, body].join(" "), 200);
  return `${label} "${clipped(summary ?? description ?? "", 70)}" (${takes.trim()}) -> ${clipped(answer, 200)}`;
}

function entryOf(document: CorpusDocument, operation: Operation | undefined, { message, node }: Fault): string {
  const place = node && node !== operation?.node ? ` @ ${clipped(JSON.stringify(node.value) ?? "", 240)}` : "";
  return `- ${document.name} ${operation ? contextOf(operation) : node?.pointer}\n  ${message}${place}`;
}

/** Prints findings with what is needed to judge them: for each check, at most one from each document. */
export function printFindings(documents: CorpusDocument[], checks: Check[], count: number, seed: string): void {
  const samples = new Map(checks.map((check) => [check, [] as string[]]));
  for (const document of documents) {
    const wanting = [...samples].filter(([, entries]) => entries.length < count);
    if (wanting.length === 0) break;
    const contract = contractOf(readFileSync(document.path, "utf8"));
    for (const [check, entries] of wanting) {
      const findings = check
        .run({ contract, operations: contract.operations, site: undefined })
        .flatMap(({ operation, outcome }) =>
          outcome.verdict === "fail" ? outcome.faults.map((fault) => ({ operation, fault })) : [],
        );
      const [drawn] = shuffled(findings, seed + check.id, (found) => `${found.operation?.label}${found.fault.message}`);
      if (drawn) entries.push(entryOf(document, drawn.operation, drawn.fault));
    }
  }
  for (const [check, entries] of samples) console.log(`\n## ${check.id} (${entries.length})\n${entries.join("\n")}`);
}
