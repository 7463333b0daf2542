import type { CheckInfo, Finding } from "@/lib/grade/result";
import type { Exchange } from "@/lib/receipt/format";
import type { Contract, Operation } from "../openapi/model";
import type { Node } from "../openapi/node";
import type { Site } from "./site/site";

/** Everything that a check may look at. */
export interface Subject {
  /** The OpenAPI document, when there is one. */
  contract: Contract | undefined;
  /** The contract's operations and the MCP server's tools. */
  operations: Operation[];
  /** What was seen live; undefined for a document alone. */
  site: Site | undefined;
}

export interface Detail extends Pick<Finding, "at" | "expected" | "seen"> {
  /** The place in the contract; the operation itself unless given. */
  node?: Node;
  exchange?: Exchange;
  /** The same contradiction was seen in two exchanges. */
  confirmed?: boolean;
}

export type Fault = Detail & { message: string };

export type Outcome =
  | { verdict: "pass"; message?: string; exchange?: Exchange }
  | { verdict: "fail"; faults: Fault[] }
  | { verdict: "inconclusive" | "not-applicable"; message: string; exchange?: Exchange };

/** A check scores the share of its judgements that pass, among those that pass or fail. */
export interface Judgement {
  outcome: Outcome;
  operation?: Operation;
}

export interface Check extends CheckInfo {
  /** Follows a count of failing operations: ["documents no error", "document no error"]. */
  failing?: [one: string, many: string];
  run(subject: Subject): Judgement[];
}

const PASS: Outcome = { verdict: "pass" };

export const pass = (message?: string, exchange?: Exchange): Outcome =>
  message === undefined && exchange === undefined ? PASS : { verdict: "pass", message, exchange };

export const fail = (message: string, detail?: Detail): Outcome => ({
  verdict: "fail",
  faults: [{ message, ...detail }],
});

export const passUnless = (faults: Fault[]): Outcome => (faults.length > 0 ? { verdict: "fail", faults } : PASS);

export const inconclusive = (message: string, exchange?: Exchange): Outcome => ({
  verdict: "inconclusive",
  message,
  exchange,
});

export const notApplicable = (message: string): Outcome => ({ verdict: "not-applicable", message });

export type Description = Omit<CheckInfo, "live">;

interface OperationCheck extends Description {
  failing: [one: string, many: string];
  /** It judges an MCP server's tools as well as HTTP operations. */
  tools?: true;
  appliesTo?(operation: Operation): boolean;
  judge(operation: Operation, subject: Subject): Outcome;
}

/** Judges each operation from the contract alone. */
export function operationCheck({ tools, appliesTo, judge, ...description }: OperationCheck): Check {
  return {
    ...description,
    live: false,
    run: (subject) =>
      subject.operations
        .filter((operation) => (tools || operation.protocol === "http") && (appliesTo?.(operation) ?? true))
        .map((operation) => ({ operation, outcome: judge(operation, subject) })),
  };
}

/** Judges the OpenAPI document as a whole. */
export function documentCheck({ judge, ...description }: Description & { judge(contract: Contract): Outcome }): Check {
  return {
    ...description,
    live: false,
    run: ({ contract }) => [{ outcome: contract ? judge(contract) : notApplicable("There is no OpenAPI document.") }],
  };
}
