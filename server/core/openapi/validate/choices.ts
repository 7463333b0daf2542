import { arrayOf, isObject, objectOf } from "@/lib/json";
import type { Node } from "../node";
import { shown } from "../wording";
import type { Findings } from "./findings";

/** A value at its place, and a way to try a further schema on it without yet believing the result. */
export interface Trial {
  value: unknown;
  at: string;
  findings: Findings;
  attempt(schema: Node): Findings;
}

/** The keywords of one schema that choose between, or negate, other schemas for the same value. */
export function applyChoices(part: Node, trial: Trial): void {
  const { value, at, findings, attempt } = trial;
  for (const keyword of ["anyOf", "oneOf"]) if (arrayOf(part.at(keyword)).length > 0) choose(part, keyword, trial);

  if (part.at("not") !== undefined) {
    const excluded = attempt(part.get("not"));
    if (excluded.certainlyPassed) findings.fail(part, at, "not", 'a value that "not" allows', shown(value));
    else if (!excluded.failed) leaveOpen(findings, excluded);
  }

  if (part.at("if") !== undefined) {
    const test = attempt(part.get("if"));
    if (test.failed || test.certainlyPassed) findings.absorb(attempt(part.get(test.failed ? "else" : "then")));
    else leaveOpen(findings, test);
  }

  for (const name of Object.keys(objectOf(part.at("dependentSchemas")))) {
    if (isObject(value) && Object.hasOwn(value, name)) findings.absorb(attempt(part.get("dependentSchemas").get(name)));
  }
}

function leaveOpen(findings: Findings, { doubt }: Findings): void {
  findings.cannotTell(doubt);
  findings.lenient = true;
}

/**
 * One matching branch is enough, for `oneOf` too: branches that overlap are a loose contract, not a wrong reply.
 * A discriminator picks the branch that explains a failure, and never changes the outcome.
 */
function choose(part: Node, keyword: string, { value, at, findings, attempt }: Trial): void {
  const branches = part.get(keyword).children();
  const named = discriminated(part, branches, value);
  const results: Findings[] = [];
  for (const branch of named ? new Set([named, ...branches]) : branches) {
    const result = attempt(branch);
    if (!result.failed && result.doubt === undefined) {
      findings.lenient ||= result.lenient || keyword === "oneOf";
      return;
    }
    results.push(result);
  }

  const open = results.find((result) => !result.failed);
  const likely = named ? results.slice(0, 1) : likeliest(results, at);
  if (open) findings.cannotTell(open.doubt);
  else if (likely.length === 1) findings.absorb(likely[0] as Findings);
  else
    findings.fail(part, at, keyword, `a match for one of the ${branches.length} schemas in "${keyword}"`, shown(value));
}

/** The branches that the value may have been meant for: those of its type, and of those, the ones whose tags it has. */
function likeliest(results: Findings[], at: string): Findings[] {
  const ofItsType = results.filter(
    ({ faults }) => !faults.some((fault) => fault.at === at && fault.keyword === "type"),
  );
  const isTag = (pointer: string) => pointer.lastIndexOf("/") === at.length;
  const tagged = ofItsType.filter(({ faults }) => !faults.some((fault) => fault.keyword === "enum" && isTag(fault.at)));
  return [tagged, ofItsType].find((some) => some.length > 0) ?? results;
}

function discriminated(part: Node, branches: Node[], value: unknown): Node | undefined {
  const discriminator = part.get("discriminator");
  const tag = objectOf(value)[discriminator.text("propertyName") ?? ""];
  if (typeof tag !== "string") return undefined;
  const name = discriminator.get("mapping").text(tag) ?? tag;
  return branches.find(({ reference }) => reference === name || reference?.endsWith(`/${name}`));
}
