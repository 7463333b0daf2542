import type { ErrorObject, ValidateFunction } from "ajv";
import type { Ajv2020 } from "ajv/dist/2020.js";
import type { RE2JS } from "re2js";
import { isObject } from "@/lib/json";
import type { Dialect } from "../model";
import type { Node } from "../node";
import { shown, typesInWords, valuesInWords } from "../wording";
import { FORMATS, hasUniqueItems, isMultipleOf } from "./assertions";
import { compilePattern } from "./patterns";
import { type Translation, translate } from "./translate";

/** What a compiled schema calls when a value reaches one of its subschemas. */
export interface Visitor {
  descend(index: number, value: unknown, pointer: string): void;
  satisfies(index: number, value: unknown): boolean;
}

export interface Compiled extends Translation {
  validate: ValidateFunction;
}

/** The schemas that apply to a value together, through `$ref` and `allOf`. */
export interface Conjunction {
  /** Those whose keywords count. */
  parts: Node[];
  /** The same, and the `$ref`s whose siblings are ignored, where `nullable` and `readOnly` still say what was meant. */
  written: Node[];
  doubt: string | undefined;
}

/** Compiles the schemas of one contract, each when it is first needed. */
export class Compiler {
  /** Before 3.1, schemas have `nullable`, and the siblings of a `$ref` are ignored. */
  readonly isLegacy: boolean;
  readonly #ajv = createAjv((pattern) => this.pattern(pattern));
  readonly #compiled = new Map<unknown, Compiled>();
  readonly #byText = new Map<string, ValidateFunction>();
  readonly #conjunctions = new Map<unknown, Conjunction>();
  readonly #patterns = new Map<string, RE2JS | undefined>();

  constructor(dialect: Dialect) {
    this.isLegacy = dialect === "2.0" || dialect === "3.0";
  }

  compile(node: Node): Compiled {
    return remembered(this.#compiled, node.value, () => {
      const translation = translate(node, (pattern) => this.pattern(pattern) !== undefined);
      const { schema } = translation;
      return {
        ...translation,
        validate: remembered(this.#byText, JSON.stringify(schema), () => this.#ajv.compile(schema)),
      };
    });
  }

  pattern(pattern: string): RE2JS | undefined {
    return remembered(this.#patterns, pattern, () => compilePattern(pattern));
  }

  conjunction(schema: Node): Conjunction {
    const find = () => conjunctionOf(schema, this.isLegacy);
    return isObject(schema.value) ? remembered(this.#conjunctions, schema.value, find) : find();
  }
}

function remembered<Key, Value>(memory: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!memory.has(key)) memory.set(key, make());
  return memory.get(key) as Value;
}

function conjunctionOf(schema: Node, isLegacy: boolean): Conjunction {
  const conjunction: Conjunction = { parts: [], written: [], doubt: undefined };
  const seen = new Set<unknown>();
  const pending = [schema];
  for (const node of pending) {
    if (seen.has(node.value) || node.value === true || !node.exists) continue;
    seen.add(node.value);
    if (!isObject(node.value) && node.value !== false) {
      conjunction.doubt ??= `What is at #${node.pointer} is not a schema.`;
      continue;
    }
    conjunction.written.push(node);
    if (node.reference !== undefined) {
      if (!node.resolve()) conjunction.doubt ??= `The reference ${shown(node.reference)} does not resolve.`;
      const target = node.step();
      if (target) pending.push(target);
      if (isLegacy) continue;
    }
    conjunction.parts.push(node);
    if (Array.isArray(node.at("allOf"))) for (const part of node.get("allOf").children()) pending.push(part);
  }
  return conjunction;
}

function createAjv(compiled: (pattern: string) => RE2JS | undefined): Ajv2020 {
  // Required on first use: scoring a document shares this module, and validates no value.
  const { Ajv2020 }: typeof import("ajv/dist/2020.js") = require("ajv/dist/2020.js");
  const regExp = (pattern: string) => ({
    test: (text: string) => compiled(pattern)?.test(text) ?? false,
    toString: () => pattern,
  });
  return new Ajv2020({
    allErrors: true,
    messages: false,
    strict: false,
    meta: false,
    validateSchema: false,
    ownProperties: true,
    passContext: true,
    logger: false,
    formats: FORMATS,
    code: { optimize: false, regExp: Object.assign(regExp, { code: "re2" }) },
  })
    .removeKeyword("multipleOf")
    .removeKeyword("uniqueItems")
    .addKeyword({ keyword: "multipleOf", type: "number", errors: false, validate: isMultipleOf })
    .addKeyword({ keyword: "uniqueItems", type: "array", schema: false, errors: false, validate: hasUniqueItems })
    .addKeyword({
      keyword: "descend",
      errors: false,
      validate(this: Visitor, index: number, value: unknown, _schema: unknown, place?: { instancePath: string }) {
        this.descend(index, value, place?.instancePath ?? "");
        return true;
      },
    })
    .addKeyword({
      keyword: "satisfies",
      errors: false,
      validate(this: Visitor, index: number, value: unknown) {
        return this.satisfies(index, value);
      },
    });
}

const COMPARISONS: Record<string, string> = { ">=": "at least", "<=": "at most", ">": "more than", "<": "less than" };

/** What an error of Ajv's says was expected, and what was seen. */
export function expectedAndSeen(
  { keyword, params }: ErrorObject,
  { schema }: Compiled,
  value: unknown,
): [string, string] {
  const seen = shown(value);
  const atLimit = `${keyword.startsWith("min") ? "at least" : "at most"} ${params.limit}`;
  if (keyword === "type") return [typesInWords(params.type), seen];
  if (keyword === "enum") return [valuesInWords(params.allowedValues), seen];
  if (keyword === "format") return [`the format ${params.format}`, seen];
  if (keyword === "multipleOf") return [`a multiple of ${schema.multipleOf}`, seen];
  if (keyword === "uniqueItems") return ["items that all differ", "a repeated item"];
  if (keyword === "propertyNames") return ['names that fit "propertyNames"', shown(params.propertyName)];
  if (keyword === "contains") return ['the stated number of items that fit "contains"', "another number"];
  if (params.comparison) return [`${COMPARISONS[params.comparison]} ${params.limit}`, seen];
  if (typeof value === "string") return [`a length of ${atLimit}`, `a length of ${Array.from(value).length}`];
  return [`a size of ${atLimit}`, `a size of ${Object.keys(value as object).length}`];
}
