import { arrayOf, isObject, type JsonObject, objectOf } from "@/lib/json";
import type { Dialect } from "../../openapi/model";
import type { Node } from "../../openapi/node";
import { shapeOf } from "../../openapi/shape";
import { compilePattern } from "../../openapi/validate/patterns";
import { translate } from "../../openapi/validate/translate";
import { uniqueNames, yamlOf } from "../draft";
import { usesVariables } from "../variables";

/** How many references deep to go, until the schema is small enough. */
const DEPTHS = [Number.POSITIVE_INFINITY, 2, 1, 0];
const BYTES_PER_SCHEMA = 20;

const canRun = (pattern: string) => !usesVariables(pattern) && compilePattern(pattern) !== undefined;

class TooLarge extends Error {}

/** Writes a reply's schema as self-contained JSON Schema 2020-12. */
class Exporter {
  /** Something was left out, so the schema allows more than the contract does. */
  isLoosened = false;
  readonly #names = new Map<unknown, string>();
  readonly #waiting: { name: string; node: Node; depth: number }[] = [];
  readonly #nameOf = uniqueNames("_");

  constructor(
    private readonly isLegacy: boolean,
    private readonly maxDepth: number,
    private schemasLeft: number,
    /** A loosened branch may match what it should not, so nothing may depend on a branch not matching. */
    private readonly onlyPositive: boolean,
  ) {}

  whole(root: Node): JsonObject {
    const isBare = this.isLegacy ? root.at("nullable") !== true : Object.keys(objectOf(root.value)).length === 1;
    const schema = this.#schema((isBare && root.step()) || root, 0);
    const definitions: [string, unknown][] = [];
    for (const { name, node, depth } of this.#waiting) definitions.push([name, this.#schema(node, depth)]);
    return definitions.length > 0 ? { ...schema, $defs: Object.fromEntries(definitions) } : schema;
  }

  #loosen(): JsonObject {
    this.isLoosened = true;
    return {};
  }

  #reference(node: Node, depth: number): JsonObject {
    const target = node.resolve() && node.step();
    if (!target) return this.#loosen();
    let name = this.#names.get(target.value);
    if (name === undefined) {
      if (depth >= this.maxDepth) return this.#loosen();
      name = this.#nameOf(target.key.replace(/[^\w.-]+/g, "_") || "schema");
      this.#names.set(target.value, name);
      this.#waiting.push({ name, node: target, depth: depth + 1 });
    }
    return { $ref: `#/$defs/${name}` };
  }

  #schema(node: Node, depth: number, around: Node[] = []): JsonObject {
    if (this.schemasLeft-- < 0) throw new TooLarge();
    if (!isObject(node.value)) return node.value === false ? { not: {} } : {};
    const referred = node.reference === undefined ? undefined : this.#reference(node, depth);
    const schema = referred && this.isLegacy ? referred : { ...referred, ...this.#keywords(node, depth, around) };
    if (node.at("nullable") !== true && node.at("x-nullable") !== true) return schema;
    const isPlain = schema.type && !["enum", "$ref", "allOf", "anyOf", "oneOf", "not"].some((key) => key in schema);
    return isPlain
      ? { ...schema, type: [...new Set([schema.type, "null"].flat())] }
      : { anyOf: [schema, { type: "null" }] };
  }

  #keywords(node: Node, depth: number, around: Node[]): JsonObject {
    const { schema, subschemas, doubt } = translate(node, canRun);
    if (doubt) this.#loosen();
    const member = (slot: unknown) => {
      const { descend, satisfies } = slot as { descend?: number; satisfies?: number };
      const subschema = subschemas[descend ?? satisfies ?? -1] as Node;
      return subschema.value === false ? false : this.#schema(subschema, depth);
    };
    const branch = (subschema: Node) => this.#schema(subschema, depth, [...around, node]);

    if (arrayOf(schema.type).length === 1) [schema.type] = arrayOf(schema.type);
    for (const keyword of ["additionalProperties", "propertyNames", "items", "contains"])
      if (schema[keyword]) schema[keyword] = member(schema[keyword]);
    if (schema.prefixItems) schema.prefixItems = arrayOf(schema.prefixItems).map(member);
    for (const keyword of ["properties", "patternProperties"]) {
      const members = Object.entries(objectOf(schema[keyword])).filter(([name]) => !usesVariables(name));
      if (schema[keyword]) schema[keyword] = Object.fromEntries(members.map(([name, slot]) => [name, member(slot)]));
    }
    // Text that a suite would read as a variable, and fractions that binary arithmetic would get wrong.
    if (usesVariables(schema.enum)) this.#drop(schema, "enum");
    if (schema.multipleOf !== undefined && !Number.isInteger(schema.multipleOf)) this.#drop(schema, "multipleOf");
    const pattern = node.text("pattern");
    if (pattern !== undefined) Object.assign(schema, canRun(pattern) ? { pattern } : this.#loosen());

    const isWriteOnly = (name: string) =>
      [node, ...around].some((part) => {
        const property = shapeOf(part).properties.get(name);
        return property && shapeOf(property).keyword("writeOnly") === true;
      });
    const required = arrayOf(node.at("required")).filter((name) => typeof name === "string" && !isWriteOnly(name));
    if (required.length > 0) schema.required = [...new Set(required)];
    if (isObject(node.at("dependentRequired"))) schema.dependentRequired = node.at("dependentRequired");

    const [allOf = [], anyOf = [], oneOf = []] = ["allOf", "anyOf", "oneOf"].map((keyword) =>
      Array.isArray(node.at(keyword)) ? node.get(keyword).children().map(branch) : [],
    );
    // A discriminator picks the branch, so its branches need not exclude each other.
    const isExclusive = !this.onlyPositive && !node.at("discriminator");
    if (oneOf.length > 0 && isExclusive) schema.oneOf = oneOf;
    else if (oneOf.length > 0 && anyOf.length > 0) allOf.push({ anyOf: oneOf });
    else anyOf.push(...oneOf);
    Object.assign(schema, allOf.length > 0 && { allOf }, anyOf.length > 0 && { anyOf });
    for (const keyword of this.onlyPositive
      ? []
      : ["not", "if", "then", "else", "unevaluatedProperties", "unevaluatedItems"])
      if (node.get(keyword).exists) schema[keyword] = branch(node.get(keyword));
    if (isObject(node.at("dependentSchemas")))
      schema.dependentSchemas = Object.fromEntries(
        node
          .get("dependentSchemas")
          .children()
          .map((each) => [each.key, branch(each)]),
      );
    return schema;
  }

  #drop(schema: JsonObject, keyword: string): void {
    delete schema[keyword];
    this.#loosen();
  }
}

/** The schema, cut off at a depth where its text would pass `maxBytes`. Undefined when even its top is too large. */
export function exportSchema(
  node: Node,
  dialect: Dialect,
  maxBytes: number,
): { schema: JsonObject; isExact: boolean } | undefined {
  const isLegacy = dialect === "2.0" || dialect === "3.0";
  for (const depth of DEPTHS) {
    const exporter = (onlyPositive: boolean) =>
      new Exporter(isLegacy, depth, maxBytes / BYTES_PER_SCHEMA, onlyPositive);
    try {
      const exact = exporter(false);
      const first = exact.whole(node);
      const schema = exact.isLoosened ? exporter(true).whole(node) : first;
      if (yamlOf([{ expect: { schema } }]).length <= maxBytes) return { schema, isExact: !exact.isLoosened };
    } catch (error) {
      if (!(error instanceof TooLarge)) throw error;
    }
  }
  return undefined;
}
