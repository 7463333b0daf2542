import { type DeadEnd, type File, fileOf } from "./files";
import { type Kind, kindOfMember } from "./grammar";
import type { BrokenReference } from "./model";
import { byPlace, Node } from "./node";

/** A node, and what its place says that it is. */
export interface Site {
  node: Node;
  kind: Kind;
}

export interface Reference extends Site {
  reference: string;
  target: Node | DeadEnd;
}

/** Walks the parts of a document that can hold references, and all that those lead to, each part once. */
export class ReferenceWalk {
  readonly #seen = new Set<unknown>();

  /** The references not met before. A start that is itself a reference is looked up afresh. */
  from(starts: Site[]): Reference[] {
    const found: Reference[] = [];
    const pending = [...starts];
    for (const { node } of starts) this.#seen.delete(node.value);

    const visit = (node: Node, kind: Kind) => {
      const { value, reference } = node;
      if (typeof value !== "object" || value === null || this.#seen.has(value)) return;
      this.#seen.add(value);
      if (reference !== undefined && !(kind === "schema[]" && node.key === "properties")) {
        const target = fileOf(node).lookUp(reference, node);
        found.push({ node, kind, reference, target });
        if (target instanceof Node) pending.push({ node: target, kind });
      }
      for (const key in value) {
        const member = (value as Record<string, unknown>)[key];
        if (typeof member !== "object" || member === null) continue;
        const memberKind = kindOfMember(kind, key, member);
        if (memberKind) visit(new Node(member, node.source, node, key), memberKind);
      }
    };

    for (const { node, kind } of pending) visit(node, kind);
    return found;
  }
}

export const referencesOf = (main: File): Reference[] =>
  new ReferenceWalk().from([{ node: main.root, kind: "document" }]);

export function brokenReferencesOf(main: File): BrokenReference[] {
  if (isPlainlyWhole(main)) return [];
  const broken: BrokenReference[] = [];
  for (const { node, reference, target } of referencesOf(main)) {
    const deadEnd = target instanceof Node ? circleAt(node) : target;
    if (deadEnd) {
      broken.push({
        node,
        reference,
        cause: deadEnd.cause,
        message: `The reference "${reference}" ${deadEnd.reason}.`,
      });
    }
  }
  return broken.sort((a, b) => byPlace(a.node, b.node));
}

/** When all that looks like a reference resolves within the file, it does not matter which of them are references. */
function isPlainlyWhole(main: File): boolean {
  if (main.mayReferToFiles || main.parsed.hasIdentifiers) return false;
  return [...main.parsed.possibleReferences].every((reference) => main.target(reference, main.root)?.resolve());
}

function circleAt(start: Node): DeadEnd | undefined {
  if (start.resolve()) return undefined;
  return start.chain().some((node) => node.step()?.value === start.value)
    ? { cause: "missing", reason: "leads only back to itself" }
    : undefined;
}
