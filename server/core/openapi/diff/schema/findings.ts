import type { Node } from "../../node";
import type { Both } from "../pairing";
import type { Direction, SchemaRule } from "../rules";
import type { Schema } from "./schema";

/** Where the comparison of two schemas puts what it finds. */
export interface Findings {
  direction: Direction;
  /** `step` leads from the schemas to the member that changed, such as ".price". */
  report(rule: SchemaRule, message: string, places: Both<Node | undefined>, step?: string): void;
  /** Has two subschemas compared in their turn. */
  descend(step: string, schemas: Both<Schema>): void;
}
