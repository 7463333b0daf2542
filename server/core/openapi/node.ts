import { isObject, textOf } from "@/lib/json";

/** One file of a contract. */
export interface Source {
  readonly url: string;
  /** What a `$ref` written in this file points at, one step away; undefined when that is not there. */
  target(reference: string, from: Node): Node | undefined;
  /** The 1-based line of each pointer, or of its nearest ancestor that is written out, in one pass over the text. */
  linesOf(pointers: Iterable<string>): Map<string, number>;
}

const MAX_REFERENCE_CHAIN = 64;

export const escapePointerToken = (token: string): string =>
  token.includes("/") || token.includes("~") ? token.replaceAll("~", "~0").replaceAll("/", "~1") : token;

export const unescapePointerToken = (token: string): string =>
  token.includes("~") ? token.replaceAll("~1", "/").replaceAll("~0", "~") : token;

/** A value together with its place. Stepping into what is absent gives a node whose value is undefined. */
export class Node {
  #pointer: string | undefined;

  constructor(
    readonly value: unknown,
    readonly source: Source,
    readonly parent?: Node,
    readonly key = "",
  ) {}

  get pointer(): string {
    this.#pointer ??= this.parent ? `${this.parent.pointer}/${escapePointerToken(this.key)}` : "";
    return this.#pointer;
  }

  get exists(): boolean {
    return this.value !== undefined;
  }

  /** The `$ref` that this node is, if it is one. */
  get reference(): string | undefined {
    return isObject(this.value) && typeof this.value.$ref === "string" ? this.value.$ref : undefined;
  }

  /** The plain value of a member. */
  at(key: string): unknown {
    const { value } = this;
    return typeof value === "object" && value !== null && Object.hasOwn(value, key)
      ? (value as Record<string, unknown>)[key]
      : undefined;
  }

  text(key: string): string | undefined {
    return textOf(this.at(key));
  }

  /** A member as it is written: a `$ref` is not followed. */
  get(key: string): Node {
    return new Node(this.at(key), this.source, this, key);
  }

  /** The members of an object, or the items of an array. */
  children(): Node[] {
    const { value } = this;
    if (typeof value !== "object" || value === null) return [];
    return Object.keys(value).map((key) => new Node((value as Record<string, unknown>)[key], this.source, this, key));
  }

  /** What this node's `$ref` points at, one step away. */
  step(): Node | undefined {
    const { reference } = this;
    return reference === undefined ? undefined : this.source.target(reference, this);
  }

  /** This node and each that its chain of references passes through, up to its end or to where it repeats. */
  chain(): Node[] {
    const chain: Node[] = [this];
    for (let next = this.step(); next && chain.length < MAX_REFERENCE_CHAIN; next = next.step()) {
      const { value } = next;
      if (chain.some((node) => node.value === value)) break;
      chain.push(next);
    }
    return chain;
  }

  /** This node, or the end of the chain of references that it starts; undefined when that is broken or circular. */
  resolve(): Node | undefined {
    let node: Node | undefined = this;
    for (let steps = 0; node && steps < MAX_REFERENCE_CHAIN; steps++) {
      const reference: string | undefined = node.reference;
      if (reference === undefined) return node;
      node = node.source.target(reference, node);
    }
    return undefined;
  }
}

/** By code unit, which is the same in every locale. */
export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

/** Orders nodes whatever the order of the document's keys. */
export const byPlace = (a: Node, b: Node): number =>
  compareText(a.source.url, b.source.url) || compareText(a.pointer, b.pointer);
