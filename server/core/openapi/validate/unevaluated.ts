import { arrayOf, isObject, objectOf } from "@/lib/json";
import type { Node } from "../node";
import type { Compiler } from "./compiler";

/**
 * The members of a value that no schema around `part` could have evaluated. A branch that did not match still counts
 * as having evaluated its members, which can only spare a value.
 */
export function unevaluatedKeys(part: Node, keyword: string, value: object, compiler: Compiler): string[] {
  const around = schemasInPlace(part, compiler);
  const takesAll = Array.isArray(value) ? ["items", "contains"] : ["additionalProperties"];
  const evaluatesAll = (schema: Node) =>
    takesAll.some((name) => schema.at(name) !== undefined) ||
    (schema.value !== part.value && schema.at(keyword) !== undefined);
  if (!around || around.some(evaluatesAll)) return [];

  const evaluates = (schema: Node, key: string) =>
    Array.isArray(value)
      ? Number(key) < arrayOf(schema.at("prefixItems")).length
      : Object.hasOwn(objectOf(schema.at("properties")), key) ||
        Object.keys(objectOf(schema.at("patternProperties"))).some(
          (pattern) => compiler.pattern(pattern)?.test(key) ?? true,
        );
  return Object.keys(value).filter((key) => !around.some((schema) => evaluates(schema, key)));
}

/** Every schema that may apply to the same value as this one; undefined when some of them are unknown. */
function schemasInPlace(start: Node, compiler: Compiler): Node[] | undefined {
  const found = new Map<unknown, Node>();
  const pending = [start];
  for (const schema of pending) {
    const { parts, doubt } = compiler.conjunction(schema);
    if (doubt) return undefined;
    for (const part of parts) {
      if (found.has(part.value) || !isObject(part.value)) continue;
      if (part.at("$dynamicRef")) return undefined;
      found.set(part.value, part);
      for (const keyword of ["if", "then", "else"]) pending.push(part.get(keyword));
      for (const keyword of ["anyOf", "oneOf", "dependentSchemas"]) pending.push(...part.get(keyword).children());
    }
  }
  return [...found.values()];
}
