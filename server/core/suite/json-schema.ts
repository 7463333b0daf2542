import type { ErrorObject, ValidateFunction } from "ajv";
import { closest, distance } from "fastest-levenshtein";
import { LRUCache } from "lru-cache";
import { messageOf } from "@/lib/errors";
import { arrayOf, isObject, type JsonObject, objectOf } from "@/lib/json";
import { SUBSCHEMA_KEYWORDS, SUBSCHEMA_LIST_KEYWORDS, SUBSCHEMA_MAP_KEYWORDS } from "../openapi/grammar";
import { compilePattern } from "../openapi/validate/patterns";
import { exactJson, parseExactJson } from "./exact-json";
import { EXACT_KEYWORDS, type Subject } from "./exact-keywords";
import { unknownKey } from "./strict-object";

// A contract's schemas are read leniently, so as never to accuse an API wrongly. A gate's are read to the letter.

/** For one value: references followed, which can make a small schema do endless work, and the costly keywords. */
const MAX_STEPS = 1_000_000;
const STEP = "x-assay-step";
/** OpenAPI's annotations, which come along when a schema is copied from a contract. */
const ANNOTATIONS = ["example", "discriminator", "xml", "externalDocs"];
const OFTEN_MISSPELT = ["date", "date-time", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"];

const compiled = new LRUCache<string, ValidateFunction | string>({ max: 2000 });

function* schemasIn(schema: unknown): Generator<JsonObject> {
  if (typeof schema === "boolean") return;
  // Ajv would take `id: string` for a schema that allows anything.
  if (!isObject(schema))
    throw new Error(`${exactJson(schema)} stands where a schema should, such as { "type": "string" }`);
  yield schema;
  const members = [
    ...[...SUBSCHEMA_KEYWORDS, ...SUBSCHEMA_LIST_KEYWORDS].flatMap((keyword) =>
      keyword in schema ? schema[keyword] : [],
    ),
    ...[...SUBSCHEMA_MAP_KEYWORDS, "$defs", "definitions"].flatMap((keyword) =>
      Object.values(objectOf(schema[keyword])),
    ),
    ...Object.values(objectOf(schema.dependencies)).filter((member) => !Array.isArray(member)),
  ];
  for (const member of members) yield* schemasIn(member);
}

function linearRegExp(pattern: string) {
  const engine = compilePattern(pattern);
  if (!engine) throw new Error(`the pattern ${pattern} is invalid, or uses lookaround or a backreference`);
  return { test: (text: string) => engine.test(text), toString: () => pattern };
}

/** JSON Schema ignores a format that it does not know, which is right for a vendor's and wrong for a slip. */
function refuseMisspeltFormat(format: unknown, known: object): void {
  if (typeof format !== "string" || format.length < 4 || Object.hasOwn(known, format)) return;
  const nearest = closest(format.toLowerCase(), OFTEN_MISSPELT);
  if (distance(format.toLowerCase(), nearest) <= (format.length > 4 ? 2 : 1))
    throw new Error(`unknown format "${format}"; the nearest known one is "${nearest}"`);
}

/** The fast patterns are safe on any text, but take 31 February for a date. The one for `url` is not safe. */
function addFormats(ajv: import("ajv").Ajv): void {
  const formats: typeof import("ajv-formats").default = require("ajv-formats");
  formats(ajv, { mode: "fast", keywords: false });
  formats(ajv, { formats: ["date", "time", "date-time"], keywords: false });
  ajv.addFormat("url", (text) => /^(?:https?|ftp):\/\/\S+$/i.test(text) && URL.canParse(text));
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
  addFormats(ajv);
  for (const definition of EXACT_KEYWORDS)
    ajv.removeKeyword(definition.keyword).addKeyword({ ...definition, errors: false });
  ajv.addVocabulary(ANNOTATIONS).addKeyword({
    keyword: STEP,
    before: "$ref",
    validate(this: Subject) {
      this.spend(1);
      return true;
    },
  });

  const known = [...Object.keys(ajv.RULES.keywords), "$anchor"];
  for (const part of schemasIn(schema)) {
    const stranger = Object.keys(part).find((key) => !known.includes(key) && !key.startsWith("x-"));
    if (stranger !== undefined) throw new Error(unknownKey(stranger, known));
    if (arrayOf(part.required).some((name) => typeof name !== "string")) throw new Error('"required" must list names');
    if (Number(part.multipleOf) <= 0) throw new Error('"multipleOf" must be above 0');
    refuseMisspeltFormat(part.format, ajv.formats);
    for (const [key, value] of Object.entries(part))
      if (typeof value === "bigint" && key !== "const") part[key] = Number(value);
    delete part.$schema;
    delete part.$async;
    if (part.$ref !== undefined || part.$dynamicRef !== undefined || part.$recursiveRef !== undefined)
      part[STEP] = true;
  }
  return ajv.compile(schema as JsonObject);
}

/** The validator, or why the schema cannot be used. */
export function validatorFor(schema: unknown): ValidateFunction | string {
  const text = exactJson(schema);
  let validator = compiled.get(text);
  if (!validator) {
    try {
      validator = compile(parseExactJson(text));
    } catch (error) {
      validator = messageOf(error);
    }
    compiled.set(text, validator);
  }
  return validator;
}

/** The first place where a value departs from a schema, or why that cannot be told. */
export function departureFrom(
  schema: unknown,
  value: unknown,
  exact?: Subject["exact"],
): ErrorObject | string | undefined {
  const validate = validatorFor(schema);
  if (typeof validate === "string") return validate;
  let left = MAX_STEPS;
  function spend(steps: number): void {
    left -= steps;
    if (left < 0) throw new RangeError("Checking the reply against the schema takes too much work.");
  }
  try {
    return validate.call({ spend, exact }, value) ? undefined : validate.errors?.at(-1);
  } catch {
    return "checking it takes too much work";
  }
}
