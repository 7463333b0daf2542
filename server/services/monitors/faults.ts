import { Problem, type ProblemCode } from "@/lib/errors";

/** Why a well-formed definition cannot be saved. */
export interface Fault {
  code: ProblemCode;
  /** The field at fault; the whole monitor unless given. */
  field?: string;
  /** One sentence. */
  message: string;
}

/** Turns the fault of one of several definitions into the error that its sender is given. */
export type Blame = (fault: Fault, index: number) => Problem;

export const alone: Blame = ({ code, field, message }) =>
  new Problem(code, message).at(field ? [{ place: field, message }] : []);

export const noSuchMonitor = (): Problem => new Problem("not-found", "This workspace has no such monitor.");
