import { arrayOf, isObject } from "@/lib/json";
import type { Node } from "../node";

/**
 * The members of a map. One that is a `$ref`, as a path item may be and as bundlers allow anywhere, has its target's
 * members too, under its own.
 */
export function membersOf(map: Node): Node[] {
  if (!isObject(map.value)) return [];
  if (map.reference === undefined) return map.children();
  const members = new Map<string, Node>();
  for (const link of map.chain().reverse()) {
    if (isObject(link.value)) for (const member of link.children()) members.set(member.key, member);
  }
  members.delete("$ref");
  return [...members.values()];
}

export const isExtension = (member: Node): boolean => member.key.startsWith("x-");

export const stringsOf = (value: unknown): string[] => arrayOf(value).filter((item) => typeof item === "string");

/** A member that is there and is not null. */
export const optional = (owner: Node, key: string): Node | undefined =>
  (owner.at(key) ?? undefined) === undefined ? undefined : owner.get(key);
