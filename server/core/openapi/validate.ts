import type { Contract } from "./model";
import { compareText, type Node } from "./node";
import { Compiler } from "./validate/compiler";
import { Findings, type Violation } from "./validate/findings";
import { type Direction, Run } from "./validate/run";

export type { Direction, Violation };

export interface Validation {
  /** Each is certain, even when another part is unchecked. At most 100, ordered by place. */
  violations: Violation[];
  /** Why part of the value could not be judged. */
  unchecked?: string;
}

const compilers = new WeakMap<Contract, Compiler>();

/** Checks a value against one of a contract's schemas. Pure, bounded in its work, and never throws. */
export function validateValue(contract: Contract, schema: Node, value: unknown, direction: Direction): Validation {
  const compiler = compilers.get(contract) ?? new Compiler(contract.dialect);
  compilers.set(contract, compiler);
  const findings = new Findings();
  new Run(compiler, direction).apply(schema, value, "", findings);

  const distinct = new Map(
    findings.faults.map(({ keyword: _keyword, ...violation }) => [violation.message, violation]),
  );
  const violations = [...distinct.values()].sort(
    (a, b) => compareText(a.at, b.at) || compareText(a.message, b.message),
  );
  return findings.doubt === undefined ? { violations } : { violations, unchecked: findings.doubt };
}
