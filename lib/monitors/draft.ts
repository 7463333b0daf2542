import type { AlertRules } from "../alerts/rules";
import { arrayOf, type JsonObject, objectOf, parseJson } from "../json";
import { PLANS, type PlanId } from "../plans";
import { type VariableRow, variablesFrom } from "../suite/variable-rows";
import { formatInterval } from "./interval";
import type { MaintenanceWindow } from "./maintenance";
import { assertionOf, isFilledIn, type PathRow, pathRowsOf, valueFrom } from "./path-tests";

export type FormKind = "request" | "grade" | "suite";

/** A monitor as its form holds it: what was typed, whether or not it makes sense yet. */
export interface Draft {
  /** Of any other kind, the form changes only what all monitors have. */
  kind: FormKind | "other";
  address: string;
  name: string;
  every: string;
  method: string;
  headers: { name: string; value: string }[];
  body: string;
  timeoutSeconds: string;
  status: string;
  contentType: string;
  paths: PathRow[];
  schema: string;
  maxLatencyMs: string;
  spec: string;
  baseUrl: string;
  suite: string;
  environment: string;
  variables: VariableRow[];
  credential: string;
  tags: string;
  maintenance: MaintenanceWindow[];
  alerts: AlertRules;
}

export type DraftField = Exclude<keyof Draft, "kind">;

const shown = (value: unknown) => (value === undefined || value === null ? "" : String(value));
const pretty = (value: unknown) => JSON.stringify(value, null, 2) ?? "";
const text = (typed: string) => typed.trim() || undefined;
const number = (typed: string) => text(typed) && valueFrom(typed);
const some = <Item>(items: Item[]) => (items.length > 0 ? items : undefined);
const hasContentType = (headers: Draft["headers"]) => headers.some(({ name }) => /^\s*content-type\s*$/i.test(name));

/** Something typed that cannot be made part of a definition. Its message follows the name of its place: "is not JSON". */
export class DraftFault extends Error {
  constructor(
    readonly place: string,
    message: string,
  ) {
    super(message);
  }
}

function json(typed: string, place: string, cause: string): unknown {
  const value = parseJson(typed);
  if (value === undefined && text(typed)) throw new DraftFault(place, cause);
  return value;
}

function headersFrom(rows: Draft["headers"]) {
  const given = rows.map(({ name, value }) => [name.trim(), value.trim()] as const).filter((pair) => pair.join(""));
  const names = given.map(([name]) => name.toLowerCase());
  if (names.includes("")) throw new DraftFault("headers", "holds a value with no name");
  const repeated = names.find((name, index) => names.indexOf(name) < index);
  if (repeated) throw new DraftFault("headers", `holds ${repeated} twice`);
  return some(given) && Object.fromEntries(given);
}

function statusFrom(typed: string): unknown {
  const statuses = typed.split(/[\s,]+/).filter(Boolean);
  if (statuses.some((status) => !/^[1-5]\d\d$/.test(status)))
    throw new DraftFault("expect.status", "must be like 200, or 200, 204");
  return statuses.length === 1 ? Number(statuses[0]) : some(statuses.map(Number));
}

const bodyFrom = ({ body, headers }: Draft) =>
  hasContentType(headers)
    ? body || undefined
    : json(body, "body", "is not JSON; to send other text, add a Content-Type header");

function suiteFrom({ suite }: Draft): string {
  if (suite === "") throw new DraftFault("suite", "has not been chosen");
  return suite;
}

/** Where each field of the form lies in a definition, and its value there. */
const PLACES: { field: DraftField; place: string; kind?: Draft["kind"]; value(draft: Draft): unknown }[] = [
  { field: "address", place: "url", kind: "request", value: (it) => it.address.trim() },
  { field: "address", place: "grade", kind: "grade", value: (it) => it.address.trim() },
  { field: "address", place: "target", kind: "suite", value: (it) => it.address.trim() },
  { field: "name", place: "name", value: (it) => text(it.name) ?? nameFor(it) },
  { field: "every", place: "every", value: (it) => it.every },
  { field: "method", place: "method", kind: "request", value: (it) => (it.method === "GET" ? undefined : it.method) },
  { field: "headers", place: "headers", kind: "request", value: (it) => headersFrom(it.headers) },
  { field: "body", place: "body", kind: "request", value: bodyFrom },
  { field: "timeoutSeconds", place: "timeoutSeconds", kind: "request", value: (it) => number(it.timeoutSeconds) },
  { field: "status", place: "expect.status", kind: "request", value: (it) => statusFrom(it.status) },
  { field: "contentType", place: "expect.contentTypeIncludes", kind: "request", value: (it) => text(it.contentType) },
  {
    field: "paths",
    place: "expect.paths",
    kind: "request",
    value: (it) => some(it.paths.filter(isFilledIn).map(assertionOf)),
  },
  {
    field: "schema",
    place: "expect.schema",
    kind: "request",
    value: (it) => json(it.schema, "expect.schema", "is not JSON"),
  },
  { field: "maxLatencyMs", place: "expect.maxLatencyMs", kind: "request", value: (it) => number(it.maxLatencyMs) },
  { field: "spec", place: "spec", kind: "grade", value: (it) => text(it.spec) },
  { field: "baseUrl", place: "baseUrl", kind: "grade", value: (it) => text(it.baseUrl) },
  { field: "suite", place: "suite", kind: "suite", value: suiteFrom },
  { field: "environment", place: "environment", kind: "suite", value: (it) => it.environment || undefined },
  { field: "variables", place: "variables", kind: "suite", value: (it) => variablesFrom(it.variables) },
  { field: "timeoutSeconds", place: "timeoutSeconds", kind: "suite", value: (it) => number(it.timeoutSeconds) },
  { field: "credential", place: "credential", value: (it) => text(it.credential) },
  {
    field: "tags",
    place: "tags",
    value: (it) => some([...new Set(it.tags.split(",").flatMap((tag) => text(tag) ?? []))]),
  },
  { field: "maintenance", place: "maintenance", value: (it) => some(it.maintenance) },
  { field: "alerts", place: "alerts", value: (it) => it.alerts },
];

/** The name of a monitor that was given none. A query may hold a key, which alerts must not repeat. */
export function nameFor({ address, kind }: Pick<Draft, "address" | "kind">): string {
  const bare = address
    .trim()
    .replace(/^\w+:\/\/|\/?(?:[?#].*)?$/g, "")
    .slice(0, 90);
  return bare && (kind === "grade" || kind === "suite") ? `${bare} ${kind}` : bare;
}

const USUAL_SECONDS = { request: 60, grade: 3600, suite: 300 };

export const usualInterval = (plan: PlanId, kind: FormKind): string =>
  formatInterval(Math.max(USUAL_SECONDS[kind], PLANS[plan].minSeconds));

const KIND_KEYS: [string, FormKind][] = [
  ["grade", "grade"],
  ["suite", "suite"],
  ["url", "request"],
];

export function draftOf(definition: JsonObject): Draft {
  const expect = objectOf(definition.expect);
  const headers = Object.entries(objectOf(definition.headers)).map(([name, value]) => ({ name, value: shown(value) }));
  const { body } = definition;
  return {
    kind: KIND_KEYS.find(([key]) => key in definition)?.[1] ?? "other",
    address: shown(definition.grade ?? definition.url ?? definition.target),
    name: shown(definition.name),
    every: shown(definition.every),
    method: shown(definition.method ?? "GET"),
    headers,
    body: typeof body === "string" && hasContentType(headers) ? body : pretty(body),
    timeoutSeconds: shown(definition.timeoutSeconds),
    status: [expect.status].flat().map(shown).join(", "),
    contentType: shown(expect.contentTypeIncludes),
    paths: pathRowsOf(arrayOf(expect.paths).map(objectOf)),
    schema: pretty(expect.schema),
    maxLatencyMs: shown(expect.maxLatencyMs),
    spec: shown(definition.spec),
    baseUrl: shown(definition.baseUrl),
    suite: shown(definition.suite),
    environment: shown(definition.environment),
    variables: Object.entries(objectOf(definition.variables)).map(([name, value]) => ({ name, value: shown(value) })),
    credential: shown(definition.credential),
    tags: arrayOf(definition.tags).join(", "),
    maintenance: arrayOf(definition.maintenance) as MaintenanceWindow[],
    alerts: objectOf(definition.alerts),
  };
}

function withValue(object: JsonObject, [key = "", ...deeper]: string[], value: unknown): JsonObject {
  const { [key]: old, ...others } = object;
  const next = deeper.length > 0 ? withValue(objectOf(old), deeper, value) : value;
  const emptied = deeper.length > 0 && Object.keys(objectOf(next)).length === 0;
  return next === undefined || emptied ? others : { ...object, [key]: next };
}

/**
 * Only what was changed is written over `saved`. So a field that the form lacks is kept, and so is the spelling of one
 * that it has, since any change to a request starts its comparison of runs afresh.
 */
export function definitionOf(draft: Draft, saved?: JsonObject): JsonObject {
  const before = saved && draftOf(saved);
  let definition = saved ?? {};
  for (const { place, kind = draft.kind, value } of PLACES) {
    if (kind !== draft.kind || (before && pretty(value(before)) === pretty(value(draft)))) continue;
    definition = withValue(definition, place.split("."), value(draft));
  }
  return definition;
}

/** What `updateMonitor` takes: the fields that differ, so that someone else's change to another is not undone. */
export function patchOf(saved: JsonObject, definition: JsonObject): JsonObject {
  const changed = Object.keys({ ...saved, ...definition }).filter((key) => saved[key] !== definition[key]);
  return Object.fromEntries(changed.map((key) => [key, definition[key] ?? null]));
}

/** The form's field for a place in a definition, such as `expect.paths.0.gt`. */
export const fieldAt = (path: string): DraftField | undefined =>
  PLACES.find(({ place }) => `${path}.`.startsWith(`${place}.`))?.field;
