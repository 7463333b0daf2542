/** What was asked. It is part of the receipt, so it holds no secret. The suite's file is in the evidence. */
export interface SuiteInput {
  target: string;
  /** The pin: the hex SHA-256 of the file's exact bytes. */
  digest: string;
  environment?: string;
  /** Set by the caller, over the environment's. */
  vars?: Record<string, unknown>;
  /** The names of the secrets that the suite reads and that were there to be read. */
  secrets?: string[];
  /** The names of the headers that the caller supplied. */
  headers?: string[];
  seed: number;
  /** Iteration data is outside the pin. Each row is in the evidence. */
  data?: { digest: string; rows: number; untyped?: true };
}

/** An expectation that did not hold. */
export interface Miss {
  /** "status", "header etag", "items.0.id" */
  what: string;
  expected: string;
  seen: string;
}

export interface RequirementResult {
  id: string;
  /** Only `pass` is a pass: a requirement that could not be judged has failed, with a `cause`. */
  verdict: "pass" | "fail" | "skipped";
  /** One sentence. */
  detail: string;
  /** Why a failure says nothing of the target's behaviour: no reply came, nothing was sent, or the reply was not whole. */
  cause?: "unreachable" | "unsent" | "inconclusive";
  misses?: Miss[];
  /** The id of its exchange in the receipt. */
  exchange?: string;
  request?: { method: string; url: string };
  status?: number;
}

export interface IterationResult {
  passed: boolean;
  requirements: RequirementResult[];
}

/** It holds no time, so that a reply which has not changed gives a result which has not changed. */
export interface SuiteResult {
  name: string;
  version: string;
  digest: string;
  target: string;
  environment?: string;
  /** Every requirement ran and passed. */
  passed: boolean;
  counts: Record<RequirementResult["verdict"], number>;
  /** A run with iteration data has `dataDigest` and `iterations` in place of this. */
  requirements?: RequirementResult[];
  dataDigest?: string;
  iterations?: IterationResult[];
}

export const iterationsOf = ({ iterations, passed, requirements = [] }: SuiteResult): IterationResult[] =>
  iterations ?? [{ passed, requirements }];
