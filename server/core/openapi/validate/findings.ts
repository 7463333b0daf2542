import type { Node } from "../node";

export interface Violation {
  /** A JSON pointer into the value. A missing property is reported at the object that lacks it. */
  at: string;
  message: string;
  expected: string;
  seen: string;
  /** The schema that the value contradicts. */
  node?: Node;
}

export interface Fault extends Violation {
  keyword: string;
}

const MAX_FAULTS = 100;

/** What applying a schema showed. Every fault is certain, whatever else could not be judged. */
export class Findings {
  readonly faults: Fault[] = [];
  /** Why some part could not be judged. */
  doubt: string | undefined;
  /** Something passed only by our leniency, so a `not` or an `if` cannot rely on the pass. */
  lenient = false;

  get failed(): boolean {
    return this.faults.length > 0;
  }

  get certainlyPassed(): boolean {
    return !this.failed && this.doubt === undefined && !this.lenient;
  }

  fail(node: Node, at: string, keyword: string, expected: string, seen: string): void {
    if (this.faults.length >= MAX_FAULTS) return;
    const message = `Expected ${expected} at ${at === "" ? "the top level" : at}, but found ${seen}.`;
    this.faults.push({ at, keyword, message, expected, seen, node });
  }

  cannotTell(reason: string | undefined): void {
    this.doubt ??= reason;
  }

  absorb(other: Findings): void {
    this.faults.push(...other.faults.slice(0, MAX_FAULTS - this.faults.length));
    this.cannotTell(other.doubt);
    this.lenient ||= other.lenient;
  }
}
