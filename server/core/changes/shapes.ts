import { isObject } from "@/lib/json";

/** What a reply's fields have been so far: by path, the type, with "?" before it once the field was seen to be absent. */
export type Shapes = Record<string, string>;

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

/**
 * Compares a reply with what earlier ones have been. A field that changes type has drifted, and so has one that every
 * reply had and this one lacks; after that it is known to be optional. Null, an empty list and a new field are no drift.
 */
export function driftSince(known: Shapes | undefined, body: unknown): { shapes: Shapes; drifts: string[] } {
  const sightings = sightingsOf(body);
  const shapes: Shapes = { ...known };
  const drifts: string[] = [];
  for (const [path, { types, everywhere }] of sightings) {
    const before = known?.[path];
    if (before === undefined && Object.keys(shapes).length >= 2 * MAX_FIELDS) continue;
    const were = (before ?? "").replace("?", "").split("|").filter(Boolean);
    const changed = were.length > 0 && types.size > 0 && !were.some((type) => types.has(type));
    if (changed)
      drifts.push(
        `${nameOf(path)} was ${were.map(withArticle).join(" or ")}, and is now ${[...types].sort().map(withArticle).join(" or ")}.`,
      );
    const arrivedLater = before === undefined && known?.[path.slice(0, path.lastIndexOf("."))]?.includes("object");
    const optional = !everywhere || before?.startsWith("?") || arrivedLater;
    shapes[path] = (optional ? "?" : "") + [...new Set(changed ? types : [...were, ...types])].sort().join("|");
  }
  for (const [path, before] of Object.entries(known ?? {})) {
    if (
      sightings.has(path) ||
      before.startsWith("?") ||
      !sightings.get(path.slice(0, path.lastIndexOf(".")))?.holdsFields
    )
      continue;
    drifts.push(`${nameOf(path)} is gone.`);
    shapes[path] = `?${before}`;
  }
  return { shapes, drifts };
}
