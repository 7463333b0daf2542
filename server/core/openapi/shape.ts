import { arrayOf, isObject, type JsonObject } from "@/lib/json";
import type { Node } from "./node";

/** A schema with its `$ref`s followed and its `allOf` merged, so that how it was written makes no difference. */
export class Shape {
  /** Every schema object that applies, outermost first; a later member of an `allOf` refines, so comes before, an earlier. */
  readonly parts: Node[] = [];
  /** A `$ref` on the way did not resolve, so what seems absent may not be. */
  readonly incomplete: boolean = false;
  #types: string[] | undefined;
  #properties: Map<string, Node> | undefined;
  #variants: Node[] | undefined;

  constructor(schema: Node) {
    const { value } = schema;
    if (!isObject(value)) return;
    if (value.$ref === undefined && value.allOf === undefined) {
      this.parts.push(schema);
      return;
    }
    const seen = new Set<unknown>();
    const pending = [schema];
    for (const written of pending) {
      // A target takes its reference's turn, so that the parts come in the order they would if it were inlined.
      for (let node: Node | undefined = written; node && isObject(node.value) && !seen.has(node.value); ) {
        seen.add(node.value);
        this.parts.push(node);
        if (Array.isArray(node.value.allOf)) {
          for (const part of node.get("allOf").children().reverse()) pending.push(part);
        }
        const reference: string | undefined = node.reference;
        if (reference === undefined) break;
        node = node.source.target(reference, node);
        if (!node) this.incomplete = true;
      }
    }
  }

  /** The outermost value of a keyword. */
  keyword(name: string): unknown {
    for (const part of this.parts) {
      const value = keywordsOf(part)[name];
      if (value !== undefined) return value;
    }
    return undefined;
  }

  /** The outermost subschema under a keyword, such as `items`. */
  subschema(name: string): Node | undefined {
    for (const part of this.parts) if (isObject(keywordsOf(part)[name])) return part.get(name);
    return undefined;
  }

  /** The declared types, or those that its keywords imply; without "null". */
  get types(): string[] {
    this.#types ??= this.#findTypes();
    return this.#types;
  }

  #findTypes(): string[] {
    const declared = this.keyword("type");
    if (typeof declared === "string") return declared === "null" ? [] : [declared];
    if (Array.isArray(declared)) return declared.filter((type) => typeof type === "string" && type !== "null");
    if (this.subschema("properties") || this.subschema("additionalProperties")) return ["object"];
    return this.subschema("items") ? ["array"] : [];
  }

  /** A string, a number or a boolean: there is nothing within it to walk. */
  get isScalar(): boolean {
    return isScalarType(this.keyword("type"));
  }

  /** Where two parts declare one property, the outermost that says what it is. */
  get properties(): Map<string, Node> {
    if (!this.#properties) {
      this.#properties = new Map();
      for (const part of this.parts) {
        for (const property of part.get("properties").children()) {
          const earlier = this.#properties.get(property.key);
          if (!earlier || !saysWhatItIs(earlier)) this.#properties.set(property.key, property);
        }
      }
    }
    return this.#properties;
  }

  get required(): string[] {
    return this.parts.flatMap((part) => arrayOf(part.at("required"))).filter((name) => typeof name === "string");
  }

  /** The branches of its `oneOf` and `anyOf`. */
  get variants(): Node[] {
    this.#variants ??=
      this.keyword("oneOf") || this.keyword("anyOf")
        ? this.parts.flatMap((part) => [...part.get("oneOf").children(), ...part.get("anyOf").children()])
        : [];
    return this.#variants;
  }
}

const ANNOTATIONS = new Set(["default", "description", "example", "examples", "readOnly"]);

/** The real branch of "this or null", with what is said of the whole: Pydantic puts a default beside the `anyOf`. */
class OptionalScalar extends Shape {
  constructor(
    branch: Node,
    private readonly whole: Shape,
  ) {
    super(branch);
  }

  override keyword(name: string): unknown {
    return (ANNOTATIONS.has(name) ? this.whole.keyword(name) : undefined) ?? super.keyword(name);
  }
}

const isScalarType = (type: unknown) =>
  type === "string" || type === "integer" || type === "boolean" || type === "number";

const keywordsOf = (part: Node) => part.value as JsonObject;

const DEFINING_KEYWORDS = ["type", "oneOf", "anyOf", "properties", "items"];

function saysWhatItIs(schema: Node): boolean {
  const shape = shapeOf(schema);
  return shape.incomplete || DEFINING_KEYWORDS.some((keyword) => shape.keyword(keyword) !== undefined);
}

const shapes = new WeakMap<object, Shape>();

const isBareReference = (schema: Node) =>
  schema.reference !== undefined && Object.keys(schema.value as object).length === 1;

/** Every bare `$ref` to one schema gives the same `Shape`, so a shape can key a cache of facts about it. */
export function shapeOf(schema: Node): Shape {
  const node = (isBareReference(schema) && schema.source.target(schema.reference as string, schema)) || schema;
  // A scalar written in place is quicker to read again than to remember.
  if (!isObject(node.value) || (node === schema && isScalarType(node.value.type))) return new Shape(node);
  let shape = shapes.get(node.value);
  if (!shape) {
    shape = new Shape(node);
    shapes.set(node.value, shape);
  }
  return shape;
}

/** The shape of a schema, or of its one real branch when it is written as "this or null". */
export function nonNullShapeOf(schema: Node): Shape {
  const shape = shapeOf(schema);
  if (shape.keyword("type") !== undefined) return shape;
  const { variants } = shape;
  if (variants.length === 0 || variants.length > 2 || shape.types.length > 0) return shape;
  const [only, another] = variants.filter((variant) => shapeOf(variant).keyword("type") !== "null");
  if (!only || another) return shape;
  return shapeOf(only).isScalar ? new OptionalScalar(only, shape) : shapeOf(only);
}

/** Works a fact out once for each shape or other object. */
export function once<Key extends object, Fact>(workOut: (key: Key) => Fact): (key: Key) => Fact {
  const facts = new WeakMap<Key, Fact>();
  return (key) => {
    const known = facts.get(key);
    if (known !== undefined || facts.has(key)) return known as Fact;
    const fact = workOut(key);
    facts.set(key, fact);
    return fact;
  };
}
