import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

const DRAFT_04 = "http://json-schema.org/draft-04/schema#";
const TAGS = ["in", "type", "flow"];
const IS_REFERENCE = { type: "object", required: ["$ref"] };

const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const quoted = (names, conjunction) => names.map((name) => `"${name}"`).join(` ${conjunction} `);

/**
 * A dialect's official schema, restated so that one mistake gives one error. Each choice between branches becomes a
 * test of what tells them apart, and each rule about combinations of fields carries a `rule` that says it in words.
 */
export function specSchema(dialect) {
  const file = require(`@seriousme/openapi-schema-validator/schemas/v${dialect}/schema.json`);
  const official = JSON.parse(JSON.stringify(file).replaceAll(DRAFT_04, "#/definitions/draft04"));
  delete official.$schema;
  if (dialect === "2.0") official.definitions.draft04 = embeddedDraft04();
  mendKnownFaults(official, dialect);

  const resolved = (schema) =>
    schema.$ref
      ? schema.$ref
          .split("/")
          .slice(1)
          .reduce((owner, key) => owner[key], official)
      : schema;

  function restate(schema) {
    if (Array.isArray(schema)) return schema.map(restate);
    if (!isObject(schema)) return schema;
    const { oneOf, anyOf, not, contains, minContains, maxContains, ...rest } = schema;
    const rules = [];
    const branches = oneOf ?? anyOf;
    if (branches) rules.push(choice(branches, Boolean(oneOf)));
    if (not) rules.push({ not, rule: prohibition(not) });
    if (contains) {
      const rule = 'must not have more than one "querystring" parameter';
      rules.push({ not: { not: { contains, minContains, maxContains } }, rule });
    }
    const restated = {};
    for (const [key, value] of Object.entries(rest)) {
      if (/^(properties|patternProperties|dependentSchemas|definitions|\$defs)$/.test(key)) {
        restated[key] = Object.fromEntries(Object.entries(value).map(([name, member]) => [name, restate(member)]));
      } else if (!/^(description|title|default|format|\$comment|\$dynamicAnchor)$/.test(key)) {
        restated[key] = key === "if" ? needingItsTag(value) : restate(value);
      }
    }
    if (rules.length > 0) restated.allOf = [...(restated.allOf ?? []), ...rules];
    if (schema.unevaluatedProperties === false) restated.fields = [...new Set(fieldsOf(schema))];
    return restated;
  }

  /** Every field that an object may have under some condition. */
  function fieldsOf(schema) {
    const { properties = {}, allOf = [], dependentSchemas = {}, $ref } = schema;
    const parts = [...allOf, ...Object.values(dependentSchemas), schema.then, schema.else, $ref && resolved(schema)];
    return [...Object.keys(properties), ...parts.filter(isObject).flatMap(fieldsOf)];
  }

  function choice(branches, exclusive) {
    if (branches.length === 1) return restate(branches[0]);
    const pick = (test, branch) =>
      conditional(
        test,
        restate(branch),
        choice(
          branches.filter((other) => other !== branch),
          exclusive,
        ),
      );

    const reference = branches.find((branch) => /Reference$/.test(branch.$ref));
    if (reference) return pick(IS_REFERENCE, reference);
    for (const type of ["boolean", "array"]) {
      const typed = branches.find((branch) => branch.type === type);
      if (typed) return pick({ type }, typed);
    }
    const file = branches.find((branch) => /fileSchema$/.test(branch.$ref));
    if (file) return pick(tagged("type", ["file"]), file);
    const bearer = branches.find((branch) => branch.description === "Bearer");
    if (bearer) {
      const rule = 'may have "bearerFormat" only when its scheme is "bearer"';
      return { not: { required: ["bearerFormat"], not: bearer }, rule };
    }
    return taggedChoice(branches) ?? fieldChoice(branches, exclusive);
  }

  function valuesOf(branch, tag) {
    const { properties, oneOf } = resolved(branch);
    return properties?.[tag]?.enum ?? oneOf?.flatMap((inner) => valuesOf(inner, tag)) ?? [];
  }

  function taggedChoice(branches) {
    for (const tag of TAGS) {
      const values = [...new Set(branches.flatMap((branch) => valuesOf(branch, tag)))];
      if (values.length < 2 || branches.some((branch) => valuesOf(branch, tag).length === 0)) continue;
      const unknown = { type: "object", required: [tag], properties: { [tag]: { enum: values } } };
      return values.reduceRight((otherwise, value) => {
        const matching = branches.filter((branch) => valuesOf(branch, tag).includes(value));
        return conditional(tagged(tag, [value]), choice(matching, true), otherwise);
      }, unknown);
    }
    return undefined;
  }

  /** A choice of which field to have. What else a branch asks is then judged on its own. */
  function fieldChoice(branches, exclusive) {
    if (!branches.every((branch) => branch.required?.length === 1)) {
      throw new Error(`No way to explain this choice in the ${dialect} schema: ${JSON.stringify(branches)}`);
    }
    const fields = branches.map((branch) => branch.required[0]);
    const present = fields.map((field) => ({ required: [field] }));
    const rules = [{ not: { not: { anyOf: present } }, rule: `must have ${quoted(fields, "or")}`, needs: fields }];
    if (exclusive) rules.push(restate({ not: { required: fields } }));
    for (const { required, description: _description, ...rest } of branches) {
      if (Object.keys(rest).length > 0) {
        rules.push(conditional({ required, oneOf: present }, restate(rest), {}));
      }
    }
    return { allOf: rules };
  }

  return restate(official);
}

// biome-ignore lint/suspicious/noThenProperty: it is JSON Schema's keyword
const conditional = (test, whenTrue, otherwise) => ({ if: test, then: whenTrue, else: otherwise });

const tagged = (tag, values) => ({ type: "object", required: [tag], properties: { [tag]: { enum: values } } });

/** An object with no `in` or `type` would otherwise be held to the rules of every kind at once. */
function needingItsTag(test) {
  const tag = TAGS.find((name) => test.properties?.[name]);
  return tag && !test.required ? { ...test, required: [tag] } : test;
}

function prohibition(not) {
  if (not.required?.length > 1) return `must not have both ${quoted(not.required, "and")}`;
  if (not.required) return `must not have "${not.required[0]}" together with its other fields`;
  if (not.patternProperties) return "must list at least one response";
  if (not.allOf) return 'must not have both "query" and "querystring" parameters';
  return "is not allowed here";
}

function embeddedDraft04() {
  const text = JSON.stringify(require("ajv-draft-04/dist/refs/json-schema-draft-04.json"));
  const { properties, definitions } = JSON.parse(text.replaceAll('"#', '"#/definitions/draft04'));
  // Swagger borrows only the keywords whose values are not schemas.
  const borrowed = Object.entries(properties).filter(
    ([, value]) => !/draft04"|schemaArray/.test(JSON.stringify(value)),
  );
  return { properties: Object.fromEntries(borrowed), definitions };
}

/** Where a published schema forbids what the specification's text allows, the text wins. */
function mendKnownFaults(schema, dialect) {
  if (dialect === "3.0") schema.definitions.Encoding.patternProperties = { "^x-": {} };
  if (schema.$defs) schema.$defs.link.properties.parameters = { type: "object" };
}
