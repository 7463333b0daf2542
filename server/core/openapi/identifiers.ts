import type { Node } from "./node";

/** Keywords whose values are data, in which an `$id` identifies nothing. */
const DATA_KEYWORDS = new Set(["example", "examples", "default", "enum", "const"]);
/** Keywords whose members are named by the author, so that one called "example" is no keyword. */
const NAMED_MEMBERS = new Set(["properties", "$defs", "definitions", "schemas", "responses"]);

export function resolveUrl(address: string, base: string): string | undefined {
  return URL.canParse(address, base) ? new URL(address, base).href : undefined;
}

/** The address that references written at this node are relative to: its file's, moved by each `$id` around it. */
export function baseOf(node: Node): string {
  const outer = node.parent ? baseOf(node.parent) : node.source.url;
  const id = node.text("$id")?.replace(/#.*/, "");
  return id ? (resolveUrl(id, outer) ?? resolveUrl(id, "relative:/") ?? outer) : outer;
}

/** The schemas of a file that have an `$id` or an anchor, by the address that this gives them. */
export function identifiersIn(root: Node): Map<string, Node> {
  const identified = new Map<string, Node>();
  const claim = (address: string, node: Node) => {
    const rival = identified.get(address);
    if (!rival || node.pointer < rival.pointer) identified.set(address, node);
  };
  const visit = (node: Node) => {
    const id = node.text("$id");
    if (id) claim(id.startsWith("#") ? baseOf(node) + id : baseOf(node), node);
    for (const anchor of [node.text("$anchor"), node.text("$dynamicAnchor")]) {
      if (anchor) claim(`${baseOf(node)}#${anchor}`, node);
    }
    for (const child of node.children()) {
      if (typeof child.value === "object" && (NAMED_MEMBERS.has(node.key) || !DATA_KEYWORDS.has(child.key))) {
        visit(child);
      }
    }
  };
  visit(root);
  return identified;
}
