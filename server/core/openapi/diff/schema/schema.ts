import canonicalize from "canonicalize";
import { Problem } from "@/lib/errors";
import { arrayOf, isObject, type JsonObject } from "@/lib/json";
import { compareText, type Node } from "../../node";
import { shapeOf } from "../../shape";

const MAX_SCHEMAS = 1_000_000;

/** Keywords that put no limit on a value. Leaving out parts with no others lets every use of a schema share one entry. */
const SAYS_NOTHING =
  /^(\$.*|x-(?!nullable$).*|allOf|oneOf|anyOf|title|description|summary|examples?|externalDocs|xml)$/;

export const tooIntricate = (): Problem =>
  new Problem("too-large", "The schemas of these documents combine in too many ways to be compared.");

/** The same text for equal JSON values, whatever the order of their keys. */
export const textOfValue = (value: unknown): string =>
  typeof value === "object" ? (canonicalize(value) ?? "") : JSON.stringify(value);

/** The branches of a `oneOf` or an `anyOf`. */
type Union = Node;

/**
 * Schema objects that all apply to one value. Where a `Shape` takes the outermost of two keywords, a comparison needs
 * them all: two members of an `allOf` may each limit the same property.
 */
export class Schema {
  #properties: Map<string, Schema> | undefined;

  constructor(
    readonly index: SchemaIndex,
    readonly id: number,
    readonly parts: Node[],
    readonly unions: Union[],
    /** References that lead nowhere. */
    readonly unresolved: string[],
  ) {}

  /** Where a keyword is written, else where the schema is. */
  place(keyword = "type"): Node | undefined {
    return this.parts.find((part) => part.at(keyword) !== undefined)?.get(keyword) ?? this.parts[0] ?? this.unions[0];
  }

  values(keyword: string): unknown[] {
    const values = [];
    for (const part of this.parts) {
      const value = part.at(keyword);
      if (value !== undefined) values.push(value);
    }
    return values;
  }

  is(keyword: string): boolean {
    return this.parts.some((part) => part.at(keyword) === true);
  }

  /** The schema under a keyword such as `items`; one that allows anything where there is none. */
  under(keyword: string): Schema {
    return this.index.of(this.parts.flatMap((part) => (part.at(keyword) === undefined ? [] : part.get(keyword))));
  }

  /** The schemas under a keyword such as `properties`, ordered by name. */
  members(keyword: string, alsoNamed: string[] = []): Map<string, Schema> {
    const nodes = new Map<string, Node[]>(alsoNamed.map((name) => [name, []]));
    for (const part of this.parts) {
      if (part.at(keyword) === undefined) continue;
      for (const member of part.get(keyword).resolve()?.children() ?? []) {
        if (!nodes.get(member.key)?.push(member)) nodes.set(member.key, [member]);
      }
    }
    const sorted = [...nodes].sort(([a], [b]) => compareText(a, b));
    return new Map(sorted.map(([name, written]) => [name, this.index.of(written)]));
  }

  get required(): string[] {
    return this.values("required")
      .flatMap(arrayOf)
      .filter((name) => typeof name === "string");
  }

  get properties(): Map<string, Schema> {
    this.#properties ??= this.members("properties", this.required);
    return this.#properties;
  }
}

/** Gives one `Schema` for each set of schema objects, however it is reached, so that identity can key a cache. */
export class SchemaIndex {
  readonly #ids = new Map<unknown, number>();
  readonly #byKey = new Map<string, Schema>();
  readonly #byValue = new Map<unknown, Schema>();

  of(written: Node[]): Schema {
    const [only] = written;
    if (!only || written.length > 1) return this.combine(written);
    const known = this.#byValue.get(only.value) ?? this.combine(written);
    if (isObject(only.value)) this.#byValue.set(only.value, known);
    return known;
  }

  /** What is written, on top of what a base says. */
  combine(written: Node[], base?: Pick<Schema, "parts" | "unions" | "unresolved">): Schema {
    const all = new Map<unknown, Node>();
    for (const node of written) {
      const shape = shapeOf(node);
      for (const part of shape.parts) all.set(part.value, part);
      if (shape.parts.length === 0 && node.value === false) all.set(false, node);
    }
    for (const part of base?.parts ?? []) all.set(part.value, part);

    const parts: Node[] = [];
    const unions = new Map(base?.unions.map((union) => [union.value, union]));
    const unresolved = new Set(base?.unresolved);
    for (const [value, part] of all) {
      if (value === false || Object.keys(value as JsonObject).some((key) => !SAYS_NOTHING.test(key))) parts.push(part);
      if (part.reference !== undefined && !part.step()) unresolved.add(part.reference);
      // The base has settled which of its own unions are still open.
      if (base?.parts.includes(part)) continue;
      for (const keyword of ["oneOf", "anyOf"]) {
        if (arrayOf(part.at(keyword)).length > 0) unions.set(part.at(keyword), part.get(keyword));
      }
    }
    // A subtype that extends a parent which lists its subtypes has already chosen its branch.
    const open = [...unions.values()].filter(
      (union) => !union.children().some((branch) => all.has(branch.step()?.value)),
    );
    return this.#intern(parts, open, [...unresolved].sort());
  }

  #intern(parts: Node[], unions: Union[], unresolved: string[]): Schema {
    const ids = [...parts, ...unions].map(({ value }) => {
      if (!this.#ids.has(value)) this.#ids.set(value, this.#ids.size);
      return this.#ids.get(value) as number;
    });
    const key = `${ids.sort((a, b) => a - b)} ${unresolved}`;
    let schema = this.#byKey.get(key);
    if (!schema) {
      if (this.#byKey.size === MAX_SCHEMAS) throw tooIntricate();
      schema = new Schema(this, this.#byKey.size, parts, unions, unresolved);
      this.#byKey.set(key, schema);
    }
    return schema;
  }
}
