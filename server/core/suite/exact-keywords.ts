import type { FuncKeywordDefinition, SchemaValidateFunction } from "ajv";
import { isObject } from "@/lib/json";
import { decimalOf, divides } from "../outcome/decimal";
import { isEqual } from "./equality";
import { exactJson } from "./exact-json";

/** What one check of a value carries along. */
export interface Subject {
  /** Ajv is given doubles. This is the same value with a bigint for each long integer. */
  exact?: () => unknown;
  /** Throws once the check has taken too much work. */
  spend(steps: number): void;
}

const keysIn = (pointer: string) =>
  pointer
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));

const mayBeRounded = (value: unknown) =>
  typeof value === "object" || (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER);

const member = (parent: unknown, key: string) => (parent as Record<string, unknown>)[key];

const onExactValue = <Argument, Value>(
  holds: (argument: Argument, value: Value, subject: Subject) => boolean,
): SchemaValidateFunction =>
  function (this: Subject, argument, value, _schema, place) {
    const exact = this.exact && mayBeRounded(value) && keysIn(place?.instancePath ?? "").reduce(member, this.exact());
    return holds(argument, exact || value, this);
  };

function withSortedKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withSortedKeys);
  if (!isObject(value)) return value;
  const keys = Object.keys(value).sort();
  return Object.fromEntries(keys.map((key) => [key, withSortedKeys(value[key])]));
}

const isAmong = (allowed: unknown[], value: unknown) =>
  mayBeRounded(value) || typeof value === "bigint"
    ? allowed.some((each) => isEqual(value, each))
    : allowed.includes(value);

function areDistinct(items: unknown[], subject: Subject): boolean {
  subject.spend(items.length);
  return new Set(items.map(withSortedKeys).map(exactJson)).size === items.length;
}

function isMultiple(step: number, value: number | bigint, subject: Subject): boolean {
  subject.spend(1);
  return Number.isFinite(Number(value)) && divides(decimalOf(step), decimalOf(value));
}

/** In place of Ajv's own, which round long ids, find 19.99 no multiple of 0.01, and compare every pair of items. */
export const EXACT_KEYWORDS: (FuncKeywordDefinition & { keyword: string })[] = [
  {
    keyword: "const",
    error: { message: "must be equal to constant" },
    validate: onExactValue((constant, value) => isEqual(value, constant)),
  },
  {
    keyword: "enum",
    schemaType: "array",
    error: { message: "must be equal to one of the allowed values" },
    validate: onExactValue(isAmong),
  },
  {
    keyword: "uniqueItems",
    type: "array",
    schemaType: "boolean",
    error: { message: "must not have duplicate items" },
    validate: onExactValue((isAsked: boolean, items: unknown[], subject) => !isAsked || areDistinct(items, subject)),
  },
  {
    keyword: "multipleOf",
    type: "number",
    schemaType: "number",
    error: { message: ({ schema }) => `must be a multiple of ${schema}` },
    validate: onExactValue(isMultiple),
  },
];
