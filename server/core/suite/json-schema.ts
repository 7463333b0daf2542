import type { ErrorObject, ValidateFunction } from "ajv";
import { LRUCache } from "lru-cache";
import { messageOf } from "@/lib/errors";
import { arrayOf, isObject, type JsonObject, objectOf } from "@/lib/json";
import { SUBSCHEMA_KEYWORDS, SUBSCHEMA_LIST_KEYWORDS, SUBSCHEMA_MAP_KEYWORDS } from "../openapi/grammar";
import { compilePattern } from "../openapi/validate/patterns";
import { unknownKey } from "./strict-object";

// A contract's schemas are read leniently, so as never to accuse an API wrongly. A gate's are read to the letter.

/** References followed for one value. Only references can make a small schema do endless work. */
const MAX_STEPS = 1_000_000;
const STEP = "x-assay-step";
/** OpenAPI's annotations, which come along when a schema is copied from a contract. */
const ANNOTATIONS = ["example", "discriminator", "xml", "externalDocs"];

const compiled = new LRUCache<string, ValidateFunction | string>({ max: 2000 });

function* schemasIn(schema: unknown): Generator<JsonObject> {
  if (!isObject(schema)) return;
  yield schema;
  const members = [
    ...[...SUBSCHEMA_KEYWORDS, ...SUBSCHEMA_LIST_KEYWORDS].flatMap((keyword) => schema[keyword] ?? []),
    ...[...SUBSCHEMA_MAP_KEYWORDS, "$defs", "definitions", "dependencies"].flatMap((keyword) =>
      Object.values(objectOf(schema[keyword])),
    ),
  ];
  for (const member of members) yield* schemasIn(member);
}

function linearRegExp(pattern: string) {
  const engine = compilePattern(pattern);
  if (!engine) throw new Error(`the pattern ${pattern} is invalid, or uses lookaround or a backreference`);
  return { test: (text: string) => engine.test(text), toString: () => pattern };
}

function compile(schema: unknown): ValidateFunction {
  // Required on first use: most suites have no schema.
  const isDraft7 =
    /draft-0[467]/.test(String(objectOf(schema).$schema)) ||
    [...schemasIn(schema)].some(({ items }) => Array.isArray(items));
  const Ajv: typeof import("ajv").Ajv = isDraft7 ? require("ajv").Ajv : require("ajv/dist/2020.js").Ajv2020;
  const ajv = new Ajv({
    strict: false,
    meta: false,
    validateSchema: false,
    logger: false,
    verbose: true,
    passContext: true,
    ownProperties: true,
    code: { regExp: Object.assign(linearRegExp, { code: "re2" }) },
  });
  (require("ajv-formats") as typeof import("ajv-formats").default)(ajv, { mode: "fast", keywords: false });
  ajv.addVocabulary(ANNOTATIONS).addKeyword({
    keyword: STEP,
    before: "$ref",
    validate(this: { left: number }) {
      if (this.left-- < 0) throw new RangeError("Checking the reply against the schema takes too much work.");
      return true;
    },
  });

  const known = [...Object.keys(ajv.RULES.keywords), "$anchor"];
  for (const part of schemasIn(schema)) {
    const stranger = Object.keys(part).find((key) => !known.includes(key) && !key.startsWith("x-"));
    if (stranger !== undefined) throw new Error(unknownKey(stranger, known));
    if (arrayOf(part.required).some((name) => typeof name !== "string")) throw new Error('"required" must list names');
    delete part.$schema;
    delete part.$async;
    if (part.$ref !== undefined || part.$dynamicRef !== undefined || part.$recursiveRef !== undefined)
      part[STEP] = true;
  }
  return ajv.compile(schema as JsonObject);
}

/** The validator, or why the schema cannot be used. */
export function validatorFor(schema: unknown): ValidateFunction | string {
  const text = JSON.stringify(schema);
  let validator = compiled.get(text);
  if (!validator) {
    try {
      validator = compile(JSON.parse(text));
    } catch (error) {
      validator = messageOf(error);
    }
    compiled.set(text, validator);
  }
  return validator;
}

/** The first place where a value departs from a schema, or why that cannot be told. */
export function departureFrom(schema: unknown, value: unknown): ErrorObject | string | undefined {
  const validate = validatorFor(schema);
  if (typeof validate === "string") return validate;
  try {
    return validate.call({ left: MAX_STEPS }, value) ? undefined : validate.errors?.at(-1);
  } catch {
    return "checking it takes too much work";
  }
}
