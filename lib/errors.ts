const PROBLEMS = {
  "bad-input": { status: 400, exitCode: 2 },
  unauthenticated: { status: 401, exitCode: 2 },
  "payment-required": { status: 402, exitCode: 2 },
  "over-quota": { status: 403, exitCode: 2 },
  "over-budget": { status: 403, exitCode: 2 },
  "over-max-charge": { status: 403, exitCode: 2 },
  forbidden: { status: 403, exitCode: 2 },
  "not-found": { status: 404, exitCode: 2 },
  conflict: { status: 409, exitCode: 2 },
  "too-large": { status: 413, exitCode: 2 },
  "refused-address": { status: 422, exitCode: 2 },
  "not-a-contract": { status: 422, exitCode: 2 },
  "rate-limited": { status: 429, exitCode: 3 },
  unreachable: { status: 502, exitCode: 3 },
  unavailable: { status: 503, exitCode: 3 },
} as const;

export type ProblemCode = keyof typeof PROBLEMS;

export const PROBLEM_CODES = Object.keys(PROBLEMS) as ProblemCode[];

export const isProblemCode = (code: unknown): code is ProblemCode => PROBLEM_CODES.includes(code as ProblemCode);

/** `place` is a dotted path into a request. `message` is a sentence, or the rest of one that starts with that place. */
export interface FieldFault {
  place: string;
  message: string;
}

/** A fault that is not a bug. Its message is one sentence that names the cause, and is shown without a stack. */
export class Problem extends Error {
  override readonly name = "Problem";
  readonly status: number;
  readonly exitCode: number;
  faults?: FieldFault[];

  constructor(
    readonly code: ProblemCode,
    message: string,
    readonly retryAfterSeconds?: number,
  ) {
    super(message);
    this.status = PROBLEMS[code].status;
    this.exitCode = PROBLEMS[code].exitCode;
  }

  /** Names the fields to blame, so that a form can show each fault by its own. */
  at(faults: FieldFault[]): this {
    this.faults = faults;
    return this;
  }
}

export const badInput = (message: string): Problem => new Problem("bad-input", message);

/** By name, because the command and the web app are separate bundles that share a process. */
export const isProblem = (error: unknown): error is Problem => error instanceof Error && error.name === "Problem";

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
