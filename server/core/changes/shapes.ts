import { isObject } from "@/lib/json";
import type { RunChange } from "@/lib/monitors/reading";

/** Its types, as in `number|string`, with "?" before them when it is known to be optional. */
type Types = string;

/** A field that has drifted. */
interface Drifted {
  types: Types;
  /** Its types before they first changed, until they are back. */
  was?: Types;
  gone?: true;
  /** It has gone and come back once already. */
  returned?: true;
}

/** What a reply's fields have been so far, by path. */
export type Shapes = Record<string, Types | Drifted>;

const MAX_FIELDS = 300;
const MAX_DEPTH = 8;
const MAX_ITEMS = 50;
const MAX_NAME = 60;
/** An id, a date, a code or an address: a key of a map, which comes and goes by right. */
const DATA_KEY = /\d{2}|^\d|^[A-Z]{2,5}$|[\s@/:]/;

const typeOf = (value: unknown) => (Array.isArray(value) ? "array" : typeof value);

interface Sighting {
  types: Set<string>;
  /** Every object that could have had the field did. */
  everywhere: boolean;
  /** It is an object, so a field missing below it is really missing. */
  holdsFields: boolean;
}

function sightingsOf(body: unknown): Map<string, Sighting> {
  const sightings = new Map<string, Sighting>();
  const pending = [{ path: "$", values: [body], everywhere: true, depth: 0 }];
  for (const { path, values, everywhere, depth } of pending) {
    const objects = values.filter(isObject);
    const descends = depth < MAX_DEPTH && pending.length < MAX_FIELDS;
    const types = new Set(values.filter((value) => value !== null).map(typeOf));
    sightings.set(path, { types, everywhere, holdsFields: descends && objects.length > 0 });
    if (!descends) continue;
    const items = values
      .filter(Array.isArray)
      .flatMap((list) => list.slice(0, MAX_ITEMS))
      .slice(0, MAX_ITEMS);
    if (items.length > 0) pending.push({ path: `${path}[]`, values: items, everywhere: false, depth: depth + 1 });
    const keys = [...new Set(objects.flatMap(Object.keys))].filter(
      (key) => key.length <= MAX_NAME && !DATA_KEY.test(key) && !/[.[]/.test(key),
    );
    for (const key of keys.length > MAX_FIELDS ? [] : keys.sort()) {
      const members = objects.filter((object) => Object.hasOwn(object, key)).map((object) => object[key]);
      pending.push({
        path: `${path}.${key}`,
        values: members,
        everywhere: members.length === objects.length,
        depth: depth + 1,
      });
    }
  }
  return sightings;
}

const nameOf = (path: string) => (path === "$" ? "The body" : `\`${path.replace(/^\$\.?/, "")}\``);
const withArticle = (type: string) => `${/^[ao]/.test(type) ? "an" : "a"} ${type}`;

const listOf = (types: Types) => types.replace("?", "").split("|").filter(Boolean);
const inWords = (types: string[]) => types.map(withArticle).join(" or ");
const fieldOf = (entry: Types | Drifted): Drifted => (typeof entry === "string" ? { types: entry } : entry);
const parentOf = (path: string) => path.slice(0, path.lastIndexOf("."));

/** A field that is in the reply, against what it has been. */
function follow(path: string, before: Drifted, sighting: Sighting): { entry: Types | Drifted; drift?: RunChange } {
  const [were, first, seen] = [listOf(before.types), listOf(before.was ?? ""), [...sighting.types].sort()];
  const isBack = first.length > 0 && seen.length > 0 && seen.every((type) => first.includes(type));
  const isChanged = were.length > 0 && seen.length > 0 && !were.some((type) => sighting.types.has(type));
  const now = isBack ? first : isChanged ? seen : [...new Set([...were, ...seen])].sort();

  const isOptional = !sighting.everywhere || before.types.startsWith("?") || (before.gone && before.returned);
  const types = (isOptional ? "?" : "") + now.join("|");
  const was = isBack ? undefined : (before.was ?? (isChanged ? were.join("|") : undefined));
  const returned = isOptional ? undefined : (before.gone ?? before.returned);
  const entry = was || returned ? { types, was, returned } : types;

  const move = { subject: path, from: were.join("|"), to: [now.join("|")] };
  if (isBack || isChanged) {
    const text = `${nameOf(path)} was ${inWords(were)}, and is now ${inWords(seen)}.`;
    return { entry, drift: { type: "shape", text, move, undoes: isBack || undefined } };
  }
  if (!before.gone) return { entry };
  const text = `${nameOf(path)} is back.`;
  return { entry, drift: { type: "restored", text, move: { ...move, to: [move.from] }, undoes: true } };
}

/**
 * Compares a reply with what earlier ones have been. A field that changes type has drifted, and so has one that every
 * reply had and this one lacks, until it has come back twice and so is known to be optional. Null, an empty list and a
 * new field are no drift.
 */
export function driftSince(known: Shapes | undefined, body: unknown): { shapes: Shapes; drifts: RunChange[] } {
  const sightings = sightingsOf(body);
  const shapes: Shapes = { ...known };
  const drifts: RunChange[] = [];
  for (const [path, sighting] of sightings) {
    if (known?.[path] === undefined && Object.keys(shapes).length >= 2 * MAX_FIELDS) continue;
    const unseen = fieldOf(known?.[parentOf(path)] ?? "").types.includes("object") ? "?" : "";
    const { entry, drift } = follow(path, fieldOf(known?.[path] ?? unseen), sighting);
    shapes[path] = entry;
    if (drift) drifts.push(drift);
  }
  for (const [path, entry] of Object.entries(known ?? {})) {
    const field = fieldOf(entry);
    const isMissing = !sightings.has(path) && sightings.get(parentOf(path))?.holdsFields;
    if (!isMissing || field.gone || field.types.startsWith("?")) continue;
    drifts.push({
      type: "shape",
      text: `${nameOf(path)} is gone.`,
      move: { subject: path, from: field.types, to: [] },
    });
    shapes[path] = { ...field, gone: true };
  }
  return { shapes, drifts };
}
