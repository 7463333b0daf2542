import type { Node } from "../node";
import type { Both } from "./pairing";
import type { Direction, Rule } from "./rules";

/** Where the comparison of two operations puts what it finds. */
export interface Scope {
  report(rule: Rule, where: string, message: string, places: Both<Node>): void;
  compareSchemas(direction: Direction, where: string, schemas: Both<Node | undefined>, places: Both<Node>): void;
  /** For a part whose `$ref` leads nowhere on one side or both. True when it therefore cannot be compared. */
  isUnknown(where: string, broken: Both<boolean>, places: Both<Node>): boolean;
}
