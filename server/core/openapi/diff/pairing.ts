import { groupBy } from "@/lib/group-by";

/** Something as it was and as it is. */
export type Both<T> = readonly [before: T, after: T];

export interface Pairing<T> {
  pairs: Both<T>[];
  removed: T[];
  added: T[];
}

/** Pairs old items with new ones by each key in turn. A key that is undefined, or that several share, pairs nothing. */
export function pairUp<T>([removed, added]: Both<T[]>, ...keys: ((item: T) => string | undefined)[]): Pairing<T> {
  const pairs: Both<T>[] = [];
  for (const keyOf of keys) {
    if (removed.length === 0 || added.length === 0) break;
    const candidates = groupBy(added, keyOf);
    const paired = new Map<T, T>();
    for (const [key, olds] of groupBy(removed, keyOf)) {
      const news = candidates.get(key);
      if (olds.length === 1 && news?.length === 1) paired.set(olds[0] as T, news[0] as T);
    }
    const taken = new Set(paired.values());
    for (const pair of paired) pairs.push(pair);
    removed = removed.filter((item) => !paired.has(item));
    added = added.filter((item) => !taken.has(item));
  }
  return { pairs, removed, added };
}

export const each = <T, U>([before, after]: Both<T>, read: (side: T) => U): Both<U> => [read(before), read(after)];
