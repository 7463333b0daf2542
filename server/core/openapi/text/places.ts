import { unescapePointerToken } from "../node";

/** A tree of the pointers that are asked for, so that a scan can skip everything else. */
export interface Place {
  children: Map<string, Place> | undefined;
  parent: Place | undefined;
  /** Where its key, or the item itself, starts in the text; -1 until a scan finds it. */
  offset: number;
}

/** Fills in the offset of each place that is written out. */
export type Scan = (root: Place) => void;

/** The offset of each pointer, or of its nearest ancestor that is written out. */
export function offsetsOf(pointers: Iterable<string>, scan: Scan): Map<string, number> {
  const root: Place = { children: undefined, parent: undefined, offset: 0 };
  const places = new Map<string, Place>();
  for (const pointer of pointers) {
    if (places.has(pointer)) continue;
    let place = root;
    for (const token of pointer.split("/").slice(1)) place = childOf(place, unescapePointerToken(token));
    places.set(pointer, place);
  }
  if (root.children) scan(root);

  const offsets = new Map<string, number>();
  places.forEach((place, pointer) => {
    let written = place;
    while (written.offset < 0 && written.parent) written = written.parent;
    offsets.set(pointer, written.offset);
  });
  return offsets;
}

function childOf(parent: Place, key: string): Place {
  parent.children ??= new Map();
  let child = parent.children.get(key);
  if (!child) {
    child = { children: undefined, parent, offset: -1 };
    parent.children.set(key, child);
  }
  return child;
}

/** Gives the 1-based line of an offset. */
export function lineFinder(text: string): (offset: number) => number {
  const lineBreak = text.includes("\n") ? "\n" : "\r";
  const breaks: number[] = [];
  for (let at = text.indexOf(lineBreak); at >= 0; at = text.indexOf(lineBreak, at + 1)) breaks.push(at);
  return (offset) => {
    let low = 0;
    let high = breaks.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((breaks[middle] as number) < offset) low = middle + 1;
      else high = middle;
    }
    return low + 1;
  };
}
