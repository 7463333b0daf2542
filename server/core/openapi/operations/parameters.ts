import { isObject } from "@/lib/json";
import type { Dialect, Parameter } from "../model";
import type { Node } from "../node";
import { contentOf } from "./content";
import { membersOf, optional } from "./members";

/** A parameter with its `$ref` followed. */
export interface Declared {
  name: string;
  location: string;
  node: Node;
  /** Where it is listed, which may be a `$ref` with a description of its own. */
  written: Node;
}

const LOCATIONS = new Set(["path", "query", "querystring", "header", "cookie"]);

const COLLECTION_STYLES = new Map<unknown, string>([
  ["ssv", "spaceDelimited"],
  ["tsv", "tabDelimited"],
  ["pipes", "pipeDelimited"],
]);

/** Merges lists of parameters, where a later one replaces an earlier one of the same name and place. */
export function declaredIn(lists: (Node | undefined)[]): { declared: Declared[]; complete: boolean } {
  const declared = new Map<string, Declared>();
  let complete = true;
  for (const written of lists) {
    const list = written?.resolve();
    if (written && !list) complete = false;
    if (!Array.isArray(list?.value)) continue;
    for (const item of list.children()) {
      const node = item.resolve();
      if (!node) complete = false;
      const name = node?.at("name");
      const location = node?.text("in");
      if (!node || !location || (typeof name !== "string" && typeof name !== "number")) continue;
      const identity = `${location} ${location === "header" ? `${name}`.toLowerCase() : name}`;
      declared.set(identity, { name: `${name}`, location, node, written: item });
    }
  }
  return { declared: [...declared.values()], complete };
}

export const parametersOf = (declared: Declared[], dialect: Dialect): Parameter[] =>
  declared.filter(({ location }) => LOCATIONS.has(location)).map((parameter) => parameterOf(parameter, dialect));

function parameterOf({ name, location, node, written }: Declared, dialect: Dialect): Parameter {
  const usualStyle = location === "path" || location === "header" ? "simple" : "form";
  const format = node.at("collectionFormat");
  const style = (dialect === "2.0" ? COLLECTION_STYLES.get(format) : node.text("style")) ?? usualStyle;
  const explode =
    dialect === "2.0" ? format === "multi" : (node.at("explode") ?? (style === "form" || style === "cookie"));
  return {
    name,
    in: location as Parameter["in"],
    required: location === "path" || node.at("required") === true,
    description: written.text("description") ?? node.text("description"),
    schema: dialect === "2.0" ? node : (optional(node, "schema") ?? contentOf(node)[0]?.schema),
    style,
    explode: explode === true,
    examples: examplesOf(node),
    node,
  };
}

function examplesOf(parameter: Node): unknown[] {
  const examples = [parameter.at("example")];
  if (isObject(parameter.at("examples"))) {
    for (const member of membersOf(parameter.get("examples")).sort((a, b) => (a.key < b.key ? -1 : 1))) {
      const example = member.resolve();
      examples.push(example?.at("dataValue") ?? example?.at("value"));
    }
  }
  examples.push(parameter.at("x-example"));
  return examples.filter((example) => example !== undefined);
}
