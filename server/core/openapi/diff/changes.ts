import { CHANGE_LEVELS, type Change, type ChangePlace } from "@/lib/diff";
import type { Contract } from "../model";
import { compareText, type Node, type Source } from "../node";
import type { Both } from "./pairing";

/** A change whose places are not yet looked up in the text. */
export type Draft = Omit<Change, "old" | "new"> & { places: Both<Node> };

const inOrder = (a: Draft, b: Draft) =>
  CHANGE_LEVELS.indexOf(a.level) - CHANGE_LEVELS.indexOf(b.level) ||
  compareText(pathFirst(a), pathFirst(b)) ||
  compareText(a.where, b.where) ||
  compareText(a.rule, b.rule) ||
  compareText(a.message, b.message);

const pathFirst = ({ operation }: Draft) => operation?.replace(/^(\S+) (.*)/s, "$2 $1") ?? "";

/** Finds all the lines of each file in one pass over it. */
function locator(nodes: Node[], { root }: Contract): (node: Node) => ChangePlace {
  const pointers = new Map<Source, Set<string>>();
  for (const { source, pointer } of nodes) pointers.set(source, (pointers.get(source) ?? new Set()).add(pointer));
  const lines = new Map([...pointers].map(([source, wanted]) => [source, source.linesOf(wanted)]));
  const folder = root.source.url.replace(/[^/]*$/, "");
  return ({ source, pointer }) => ({
    ...(source !== root.source && {
      file: source.url.startsWith(folder) ? source.url.slice(folder.length) : source.url,
    }),
    pointer,
    line: lines.get(source)?.get(pointer),
  });
}

/** Orders the changes, drops those that say the same, and gives each its lines. */
export function finish(drafts: Draft[], [before, after]: Both<Contract>): Change[] {
  const distinct = drafts
    .sort(inOrder)
    .filter((draft, at) => at === 0 || inOrder(drafts[at - 1] as Draft, draft) !== 0);
  const inOld = locator(
    distinct.map(({ places }) => places[0]),
    before,
  );
  const inNew = locator(
    distinct.map(({ places }) => places[1]),
    after,
  );
  return distinct.map(({ places, ...change }) => ({ ...change, old: inOld(places[0]), new: inNew(places[1]) }));
}
