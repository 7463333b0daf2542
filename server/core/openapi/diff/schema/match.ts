import { type Both, type Pairing, pairUp } from "../pairing";
import { fingerprintOf, outlineOf, tagsOf } from "./fingerprint";
import type { Variant } from "./variants";

/** Past this many leftover combinations, variants count as removed and added rather than changed. */
const MAX_GUESSES = 40_000;

/** Integers are numbers, so one can have become the other. */
export const familyOf = ({ type }: Variant): string => (type === "integer" ? "number" : type);

/** The name of the component that a variant is, else its title. */
export function nameOf({ schema: { parts } }: Variant): string | undefined {
  const [own] = parts;
  return /^(schemas|definitions|\$defs)$/.test(own?.parent?.key ?? "") ? own?.key : own?.text("title");
}

/** From 0, for variants that cannot be the same thing, upwards. */
function likeness([before, after]: Both<Variant>): number {
  if (familyOf(before) !== familyOf(after)) return 0;
  const sameName = Number(nameOf(before) !== undefined && nameOf(before) === nameOf(after));
  if (before.type !== "object") return 1 + sameName + Number(outlineOf(before) === outlineOf(after));
  const newTags = tagsOf(after);
  const tags = [...tagsOf(before)].filter(([name]) => newTags.has(name));
  if (tags.some(([name, value]) => newTags.get(name) !== value)) return sameName;
  const [olds, news] = [before.schema.properties, after.schema.properties];
  const shared = [...olds.keys()].filter((name) => news.has(name)).length;
  const overlap = olds.size + news.size === 0 ? 1 : shared / (olds.size + news.size - shared);
  return sameName + tags.length + overlap + Number(outlineOf(before) === outlineOf(after));
}

function pairLikest({ pairs, removed, added }: Pairing<Variant>): Pairing<Variant> {
  if (removed.length * added.length > MAX_GUESSES) return { pairs, removed, added };
  const guesses = removed
    .flatMap((before) => added.map((after) => ({ before, after, score: likeness([before, after]) })))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
  const [olds, news] = [new Set(removed), new Set(added)];
  for (const { before, after } of guesses) {
    if (olds.has(before) && news.delete(after) && olds.delete(before)) pairs.push([before, after]);
  }
  return { pairs, removed: [...olds], added: [...news] };
}

/** Decides which old variant became which new one, whatever their order and names. */
export function matchVariants(variants: Both<Variant[]>): Pairing<Variant> {
  const { pairs, removed, added } = pairUp(
    variants,
    familyOf,
    outlineOf,
    (variant) => fingerprintOf(variant, 1),
    fingerprintOf,
  );
  if (removed.length + added.length === 0) return { pairs, removed, added };

  // A union may list the same thing twice: each copy is compared with a twin, the one in the same place if it can be.
  const twinOf = (variant: Variant, own: Variant[], others: Variant[]) =>
    [others[own.indexOf(variant)], ...others].find(
      (other) => other && outlineOf(other) === outlineOf(variant) && fingerprintOf(other) === fingerprintOf(variant),
    );
  const [olds, news] = variants;
  const left: Pairing<Variant> = { pairs, removed: [], added: [] };
  for (const before of removed) {
    const after = twinOf(before, olds, news);
    if (after) pairs.push([before, after]);
    else left.removed.push(before);
  }
  for (const after of added.filter((variant) => !pairs.some((pair) => pair[1] === variant))) {
    const before = twinOf(after, news, olds);
    if (before) pairs.push([before, after]);
    else left.added.push(after);
  }
  return pairLikest(left);
}
