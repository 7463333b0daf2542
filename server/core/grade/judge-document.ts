import { Problem } from "@/lib/errors";
import type { GradeInput, GradeResult } from "@/lib/grade/result";
import type { Evidence } from "../evidence";
import type { Operation } from "../openapi/model";
import { checks } from "./checks/catalogue";
import { contractFacts } from "./report/contract-facts";
import { reportOf } from "./report/report";
import { standingOf } from "./report/standing";
import { tally } from "./report/tally";
import { suppliedContract } from "./supplied-document";

/** Every word of the query is somewhere in the operation's name, path, summary, description or tags. */
export function matchesFilter(operation: Operation, { query, tag }: Pick<GradeInput, "query" | "tag">): boolean {
  if (tag && !operation.tags.some((name) => name.toLowerCase() === tag.toLowerCase())) return false;
  if (!query) return true;
  const { label, operationId, summary, description, tags } = operation;
  const text = [label, operationId, summary, description, ...tags].join(" ").toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

const describeFilter = ({ query, tag }: GradeInput) =>
  [query && `the query "${query}"`, tag && `the tag "${tag}"`].filter(Boolean).join(" and ");

export function judgeDocument(input: GradeInput, evidence: Evidence): GradeResult {
  const { contract } = suppliedContract(evidence);
  const filter = describeFilter(input);
  const operations = contract.operations.filter((operation) => matchesFilter(operation, input));
  if (filter && operations.length === 0) throw new Problem("bad-input", `No operation matches ${filter}.`);

  const subject = { contract, operations, site: undefined };
  const tallies = checks.map((check) => tally(check, subject));
  const result = reportOf({ input, evidence, subject }, tallies, {
    contract: contractFacts(contract, input.target),
    notices: filter
      ? [`Only the ${operations.length} of ${contract.operations.length} operations that match ${filter} were scored.`]
      : [],
    notGraded: operations.length === 0 ? "The document has no operations to grade." : undefined,
  });
  if (result.score !== null && !filter) result.standing = standingOf(result.score);
  return result;
}
