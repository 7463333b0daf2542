import type { ErrorObject, ValidateFunction } from "ajv";
import { isObject } from "@/lib/json";
import { fileOf } from "./files";
import type { Contract, Dialect } from "./model";
import { byPlace, compareText, Node, unescapePointerToken } from "./node";
import { referencesOf, type Site } from "./references";
import { shown, typesInWords, valuesInWords } from "./wording";

export interface SpecViolation {
  node: Node;
  message: string;
}

// Required on use, so that only one dialect's code is evaluated.
const VALIDATORS: Record<Dialect, () => Record<string, ValidateFunction | undefined>> = {
  "2.0": () => require("../../../generated/openapi-2.0.cjs"),
  "3.0": () => require("../../../generated/openapi-3.0.cjs"),
  "3.1": () => require("../../../generated/openapi-3.1.cjs"),
  "3.2": () => require("../../../generated/openapi-3.2.cjs"),
};

/** Where the document, and the parts of it in other files, break their version's official schema. */
export function specViolations(contract: Contract): SpecViolation[] {
  const validators = VALIDATORS[contract.dialect]();
  const violations: SpecViolation[] = [];
  for (const { node, kind } of sitesToValidate(contract.root)) {
    const validate = validators[kind];
    if (!validate || validate(node.value)) continue;
    const errors = (validate.errors ?? []).filter(({ keyword }) => keyword !== "if" && keyword !== "propertyNames");
    validate.errors = null;
    const faulty = faultyFields(errors);
    for (const [pointer, here] of groupedByPlace(errors)) {
      const place = pointer
        .split("/")
        .slice(1)
        .reduce((owner, token) => owner.get(unescapePointerToken(token)), node);
      const real = here.filter((error) => !isSideEffect(error, faulty));
      for (const violation of explain(place, real, contract.dialect)) violations.push(violation);
    }
  }
  const order = (a: SpecViolation, b: SpecViolation) => byPlace(a.node, b.node) || compareText(a.message, b.message);
  return violations
    .sort(order)
    .filter((violation, index, all) => !all[index - 1] || order(violation, all[index - 1] as SpecViolation) !== 0);
}

function sitesToValidate(root: Node): Site[] {
  const sites = new Map<unknown, Site>([[root.value, { node: root, kind: "document" }]]);
  const main = fileOf(root);
  for (const { target, kind } of main.mayReferToFiles ? referencesOf(main) : []) {
    if (!(target instanceof Node) || target.source === main) continue;
    const isCollection = kind.endsWith("[]");
    for (const node of isCollection ? target.children() : [target]) {
      // A part that is only a further reference is judged where that leads.
      if (node.reference !== undefined || (isCollection && node.key === "$ref")) continue;
      sites.set(`${kind} ${node.source.url}#${node.pointer}`, { node, kind: kind.replace("[]", "") as Site["kind"] });
    }
  }
  return [...sites.values()];
}

function groupedByPlace(errors: ErrorObject[]): Map<string, ErrorObject[]> {
  const groups = new Map<string, ErrorObject[]>();
  for (const error of errors) {
    const group = groups.get(error.instancePath);
    if (group) group.push(error);
    else groups.set(error.instancePath, [error]);
  }
  return groups;
}

const isUnknownField = ({ keyword }: ErrorObject) =>
  keyword === "additionalProperties" || keyword === "unevaluatedProperties";

const unknownFieldOf = ({ params }: ErrorObject): string => params.additionalProperty ?? params.unevaluatedProperty;

/** The pointers of all that has an error in or under it, apart from fields that may be side effects. */
function faultyFields(errors: ErrorObject[]): Set<string> {
  const faulty = new Set<string>();
  for (const error of errors) {
    let pointer = error.instancePath;
    if (error.keyword !== "unevaluatedProperties") faulty.add(pointer);
    while (pointer !== "") {
      pointer = pointer.slice(0, pointer.lastIndexOf("/"));
      faulty.add(pointer);
    }
  }
  return faulty;
}

/** When a conditional part of an object's schema fails, the sound fields that it names count as unknown too. */
const isSideEffect = (error: ErrorObject, faulty: Set<string>) =>
  error.keyword === "unevaluatedProperties" &&
  faulty.has(error.instancePath) &&
  error.parentSchema?.fields.includes(unknownFieldOf(error));

/** One violation for each mistake among the errors at one place. */
function explain(node: Node, errors: ErrorObject[], dialect: Dialect): SpecViolation[] {
  const version = `${dialect === "2.0" ? "Swagger" : "OpenAPI"} ${dialect}`;
  const say = (error: ErrorObject) => ({ node, message: `${subjectOf(node)} ${complaintOf(error, node.value)}.` });
  const misplaced = (owner: Node) => [{ node: owner, message: `${version} does not allow a $ref in this place.` }];

  const wrongValue =
    errors.find(({ keyword }) => keyword === "enum") ?? errors.find(({ keyword }) => keyword === "type");
  if (wrongValue) {
    const isInMap = node.key === "$ref" && typeof node.value === "string" && node.parent?.key !== "properties";
    return isInMap && node.parent ? misplaced(node.parent) : [say(wrongValue)];
  }
  const unknown = errors.filter(isUnknownField).map(unknownFieldOf);
  if (node.reference !== undefined && unknown.includes("$ref")) return misplaced(node);

  const missing = errors.flatMap(neededFieldsOf);
  const violations = unknown.map((field) => {
    const meant = missing.find((name) => isMisspelling(field, name));
    const hint = meant ? `: did you mean "${meant}"?` : ".";
    return { node: node.get(field), message: `${version} does not allow ${shown(field)} here${hint}` };
  });
  const isEmpty = errors.some(({ keyword }) => keyword === "minProperties");
  for (const error of errors) {
    if (isUnknownField(error) || (isEmpty && error.keyword !== "minProperties")) continue;
    if (neededFieldsOf(error).some((field) => standsFor(field, unknown))) continue;
    if (error.propertyName === "$ref" && node.reference !== undefined) continue;
    if (error.propertyName !== undefined) {
      const message = `The name ${shown(error.propertyName)} ${complaintOf(error, undefined)}.`;
      violations.push({ node: node.get(error.propertyName), message });
    } else if (error.keyword === "uniqueItems") {
      const item = node.get(String(error.params.index));
      violations.push({ node: item, message: `${subjectOf(item)} repeats an earlier item.` });
    } else violations.push(say(error));
  }
  return violations;
}

/** The fields of which the error says that one is missing. */
const neededFieldsOf = ({ keyword, params, parentSchema }: ErrorObject): string[] =>
  keyword === "required" ? [params.missingProperty] : (parentSchema?.needs ?? []);

/** A missing `default` response only means that no status is valid, which the invalid ones already say. */
const standsFor = (missing: string, unknown: string[]) =>
  unknown.some((field) => isMisspelling(field, missing) || (missing === "default" && /^\d/.test(field)));

const isMisspelling = (written: string, name: string) =>
  written.toLowerCase().startsWith(name.slice(0, 3).toLowerCase()) && Math.abs(written.length - name.length) <= 2;

function subjectOf({ parent, key }: Node): string {
  if (!parent) return "The document";
  return Array.isArray(parent.value) ? `Item ${key} of ${shown(parent.key)}` : shown(key);
}

function complaintOf({ keyword, params, parentSchema }: ErrorObject, value: unknown): string {
  const instead = value === undefined || (keyword !== "type" && isObject(value)) ? "" : `, not ${shown(value)}`;
  switch (keyword) {
    case "type":
      return `must be ${typesInWords(params.type)}${instead}`;
    case "enum":
      return `must be ${valuesInWords(params.allowedValues)}${instead}`;
    case "const":
      return `must be ${shown(params.allowedValue)}${instead}`;
    case "required":
      return `must have "${params.missingProperty}"`;
    case "pattern":
      return params.pattern.startsWith("^3")
        ? `must be a version of three numbers, such as 3.${params.pattern[4]}.0${instead}`
        : `must match ${params.pattern}${instead}`;
    case "minimum":
      return `must be ${params.comparison === ">" ? "more than" : "at least"} ${params.limit}${instead}`;
    case "minItems":
    case "minProperties":
      return "must not be empty";
    case "maxProperties":
      return `must have no more than ${params.limit} entry`;
    default:
      return parentSchema?.rule ?? "is not allowed here";
  }
}
