import { type Both, each } from "../pairing";
import type { Direction } from "../rules";
import type { Findings } from "./findings";
import type { Schema } from "./schema";

const isClosed = (schema: Schema) =>
  schema.values("additionalProperties").includes(false) || schema.values("unevaluatedProperties").includes(false);

/** A request has no `readOnly` properties, and a response no `writeOnly` ones. */
function propertyOf(schema: Schema, name: string, direction: Direction): Schema | undefined {
  const property = schema.properties.get(name);
  return property?.is(direction === "request" ? "readOnly" : "writeOnly") ? undefined : property;
}

const placeOf = (schema: Schema, name: string) =>
  schema.parts.map((part) => part.get("properties").get(name)).find((node) => node.exists) ??
  schema.place("properties");

function compareProperties(schemas: Both<Schema>, { direction, report, descend }: Findings): void {
  const [oldRequired, newRequired] = each(schemas, (schema) => new Set(schema.required));
  for (const name of new Set([...schemas[0].properties.keys(), ...schemas[1].properties.keys()])) {
    const [before, after] = each(schemas, (schema) => propertyOf(schema, name, direction));
    const [wasRequired, isRequired] = [oldRequired.has(name), newRequired.has(name)];
    const say = (rule: Parameters<typeof report>[0], message: string) =>
      report(
        rule,
        message,
        each(schemas, (schema) => placeOf(schema, name)),
        `.${name}`,
      );

    if (before && after) {
      if (isRequired && !wasRequired) say("property-became-required", "The property became required.");
      if (wasRequired && !isRequired) say("property-became-optional", "The property became optional.");
      descend(`.${name}`, [before, after]);
    } else if (after) {
      if (isRequired) say("required-property-added", "A required property was added.");
      else say("property-added", "An optional property was added.");
    } else if (before) {
      if (direction === "request" && isClosed(schemas[1])) {
        say("property-forbidden", "The property was removed, and unknown properties are refused.");
      } else if (wasRequired) say("required-property-removed", "The required property was removed.");
      else say("property-removed", "The optional property was removed.");
    }
  }
}

function descendIntoMembers(
  schemas: Both<Schema>,
  keyword: string,
  step: (name: string) => string,
  findings: Findings,
) {
  const members = each(schemas, (schema) => schema.members(keyword));
  const anything = schemas[0].index.of([]);
  for (const name of new Set([...members[0].keys(), ...members[1].keys()])) {
    findings.descend(
      step(name),
      each(members, (side) => side.get(name) ?? anything),
    );
  }
}

export function compareObjects(schemas: Both<Schema>, findings: Findings): void {
  compareProperties(schemas, findings);
  descendIntoMembers(schemas, "patternProperties", (pattern) => `./${pattern}/`, findings);
  const [wasClosed, isNowClosed] = each(schemas, isClosed);
  if (wasClosed !== isNowClosed) {
    findings.report(
      isNowClosed ? "extra-properties-forbidden" : "extra-properties-allowed",
      `Unknown properties are ${isNowClosed ? "no longer" : "now"} allowed.`,
      each(schemas, (schema) => schema.place("additionalProperties")),
    );
  } else if (!isNowClosed) {
    findings.descend(
      ".*",
      each(schemas, (schema) => schema.under("additionalProperties")),
    );
  }
}

export function compareArrays(schemas: Both<Schema>, findings: Findings): void {
  descendIntoMembers(schemas, "prefixItems", (position) => `[${position}]`, findings);
  findings.descend(
    "[]",
    each(schemas, (schema) => schema.under("items")),
  );
}
