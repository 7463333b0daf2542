import type { Node } from "../../node";
import { type Both, each } from "../pairing";
import type { Direction, SchemaRule } from "../rules";
import { compareSchemas, unresolvedIn } from "./compare";
import { type Schema, SchemaIndex, tooIntricate } from "./schema";
import { isVerbatim } from "./verbatim";

const MAX_PAIRS = 1_000_000;
/** A change to a shared schema is listed for this many operations, those that use it most directly. */
const MAX_LISTED_OPERATIONS = 20;

/** A place where an operation uses a schema. */
export interface Use {
  operation: string;
  where: string;
  places: Both<Node>;
}

export interface Finding {
  rule: SchemaRule;
  message: string;
  places: Both<Node | undefined>;
  step: string;
}

export interface SchemaChange extends Finding {
  direction: Direction;
  use: Use;
  /** From the use's schema to what changed, such as "items[].price". */
  path: string;
  moreOperations: number;
}

/** An old schema and the new one in its place. */
interface Pair {
  schemas: Both<Schema>;
  direction: Direction;
  parents: { pair: Pair; step: string }[];
  uses: Use[];
  /** The latest search to reach it, and the way back down that this took. */
  search?: object;
  down?: { pair: Pair; step: string };
}

/** Compares each pair of schemas once, however many operations and cycles lead to it, and without recursion. */
export class SchemaGraph {
  readonly unresolved = new Set<string>();
  readonly #index = new SchemaIndex();
  readonly #pairs = new Map<string, Pair>();

  add(direction: Direction, written: Both<Node | undefined>, use: Use): void {
    const schemas = each(written, (node) => this.#index.of(node ? [node] : []));
    if (!isVerbatim(schemas)) this.#pairOf(direction, schemas).uses.push(use);
  }

  changes(): SchemaChange[] {
    // A finding in a part that several schemas include is met once for each of them.
    const found = new Map<string, { finding: Finding; direction: Direction; pairs: Set<Pair> }>();
    for (const pair of this.#pairs.values()) {
      const { schemas, direction } = pair;
      for (const reference of schemas.flatMap(unresolvedIn)) this.unresolved.add(reference);
      compareSchemas(schemas, {
        direction,
        descend: (step, inner) => !isVerbatim(inner) && this.#pairOf(direction, inner).parents.push({ pair, step }),
        report(rule, message, places, step = "") {
          const at = places.map((node) => node && node.source.url + node.pointer);
          const key = JSON.stringify([direction, rule, message, step, at]);
          if (found.get(key)?.pairs.add(pair)) return;
          found.set(key, { finding: { rule, message, places, step }, direction, pairs: new Set([pair]) });
        },
      });
    }
    const reaches = new Map<string, ReturnType<typeof reachOf>>();
    return [...found.values()].flatMap(({ finding, direction, pairs }) => {
      const key = [...pairs].map(({ schemas }) => keyOf(direction, schemas)).join();
      const reach = reaches.get(key) ?? reachOf(pairs);
      reaches.set(key, reach);
      return reach.listed.map(({ use, path }, position) => ({
        ...finding,
        direction,
        use,
        path: (path + finding.step).replace(/^\./, ""),
        moreOperations: position === reach.listed.length - 1 ? reach.unlisted : 0,
      }));
    });
  }

  #pairOf(direction: Direction, schemas: Both<Schema>): Pair {
    const key = keyOf(direction, schemas);
    let pair = this.#pairs.get(key);
    if (!pair) {
      if (this.#pairs.size === MAX_PAIRS) throw tooIntricate();
      pair = { schemas, direction, parents: [], uses: [], search: undefined, down: undefined };
      this.#pairs.set(key, pair);
    }
    return pair;
  }
}

const keyOf = (direction: Direction, [before, after]: Both<Schema>) => `${direction} ${before.id} ${after.id}`;

/** The operations that lead to some pairs, nearest first, each by its shortest path. */
function reachOf(changed: Set<Pair>) {
  const listed: { use: Use; path: string }[] = [];
  const operations = new Set<string>();
  const queue = [...changed];
  for (const pair of queue) Object.assign(pair, { search: queue, down: undefined });
  for (const pair of queue) {
    for (const use of pair.uses) {
      if (operations.has(use.operation)) continue;
      operations.add(use.operation);
      if (listed.length === MAX_LISTED_OPERATIONS) continue;
      let path = "";
      for (let down = pair.down; down; down = down.pair.down) path += down.step;
      listed.push({ use, path });
    }
    for (const { pair: parent, step } of pair.parents) {
      if (parent.search === queue) continue;
      parent.search = queue;
      parent.down = { pair, step };
      queue.push(parent);
    }
  }
  return { listed, unlisted: operations.size - listed.length };
}
