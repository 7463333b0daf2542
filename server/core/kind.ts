import type { Evidence } from "./evidence";

/** A kind of verification, as far as receipts need to know it. */
export interface Kind<Input = never, Result = unknown> {
  name: string;
  /** Raised whenever the same evidence could give another result, so that a mended bug never looks like forgery. */
  version: string;
  /** Pure: no network, clock or randomness. */
  judge(input: Input, evidence: Evidence): Result;
}

export interface Run<Input = unknown, Result = unknown> {
  input: Input;
  result: Result;
  evidence: Evidence;
}
