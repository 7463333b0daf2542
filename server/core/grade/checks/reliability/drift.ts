import { isObject, type JsonObject } from "@/lib/json";
import { escapePointerToken, type Node } from "../../../openapi/node";
import { shapeOf } from "../../../openapi/shape";

export interface Drift {
  /** A pointer into the body, with `*` for any item of an array. */
  at: string;
  before: string;
  after: string;
}

const MAX_DEPTH = 32;
const MAX_DRIFTS = 5;

const typeOf = (value: unknown) => (Array.isArray(value) ? "array" : typeof value);

const typesOf = (values: unknown[]) => [...new Set(values.filter((value) => value !== null).map(typeOf))].sort();

function membersOf(objects: JsonObject[]): Map<string, unknown[]> {
  const members = new Map<string, unknown[]>();
  for (const object of objects) {
    for (const [key, value] of Object.entries(object)) {
      const values = members.get(key);
      if (values) values.push(value);
      else members.set(key, [value]);
    }
  }
  return members;
}

/**
 * Where two replies differ in shape: a value of another type, or a required field that only one has. Null, an empty
 * array, an optional field and a schema that allows several kinds are not drift.
 */
export function driftBetween(first: unknown, second: unknown, schema: Node | undefined): Drift[] {
  const drifts: Drift[] = [];
  const compare = (before: unknown[], after: unknown[], node: Node | undefined, at: string, depth: number) => {
    const shape = node && shapeOf(node);
    if (depth > MAX_DEPTH || drifts.length >= MAX_DRIFTS) return;
    if (shape && (shape.variants.length > 1 || shape.types.length > 1)) return;
    const [was, is] = [typesOf(before), typesOf(after)];
    if (was.length === 0 || is.length === 0) return;
    if (!was.some((type) => is.includes(type))) {
      drifts.push({ at, before: was.join(" or "), after: is.join(" or ") });
      return;
    }

    const items = (values: unknown[]) => values.filter(Array.isArray).flat();
    if (was.includes("array")) compare(items(before), items(after), shape?.subschema("items"), `${at}/*`, depth + 1);
    const [old, fresh] = [before.filter(isObject), after.filter(isObject)];
    if (old.length === 0 || fresh.length === 0) return;
    const required = shape?.required ?? [];
    const [oldMembers, freshMembers] = [membersOf(old), membersOf(fresh)];
    for (const key of [...new Set([...oldMembers.keys(), ...freshMembers.keys()])].sort().slice(0, 500)) {
      const place = `${at}/${escapePointerToken(key)}`;
      const [inOld, inFresh] = [oldMembers.get(key), freshMembers.get(key)];
      if (inOld && inFresh) compare(inOld, inFresh, shape?.properties.get(key), place, depth + 1);
      else if (required.includes(key))
        drifts.push({ at: place, before: inOld ? "present" : "absent", after: inFresh ? "present" : "absent" });
    }
  };
  compare([first], [second], schema, "", 0);
  return drifts.slice(0, MAX_DRIFTS);
}
