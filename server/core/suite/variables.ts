import { isObject } from "@/lib/json";
import { exactJson, numberSpelt } from "./exact-json";

const NAME = String.raw`\{\{\s*([^{}\s"|]+(?: +[^{}\s"|]+)*)\s*(?:\|\s*(\w*)\s*)?\}\}`;
const VARIABLE = new RegExp(NAME, "g");
const WHOLE = new RegExp(`^${NAME}$`);

export const SECRET_PREFIX = "env.";

/** Why a requirement could not be filled in; one sentence. */
export class Unfillable extends Error {}

export class Variables extends Map<string, unknown> {
  /** Those that came as bare text, from a CSV or a flag, and so may mean a number or a boolean. */
  readonly untyped = new Set<string>();
  readonly #captured = new Set<string>();

  capture(name: string, value: unknown): void {
    this.set(name, value);
    this.#captured.add(name);
    this.untyped.delete(name);
  }

  /** What a step failed to capture must not fall back to a row or the environment: clean-up would delete that thing. */
  withhold({ id, capture = {} }: { id: string; capture?: Record<string, string> }): void {
    for (const name of Object.keys(capture)) {
      if (!this.#captured.has(name))
        this.set(name, new Unfillable(`The variable {{${name}}} is not defined, because "${id}" did not capture it.`));
    }
  }
}

/** The variables that a value names, anywhere in it. */
export const variablesIn = (value: unknown): string[] =>
  [...(exactJson(value) ?? "").matchAll(VARIABLE)].map(([, name]) => name as string);

export const usesVariables = (value: unknown): boolean => variablesIn(value).length > 0;

export const asText = (value: unknown): string => (typeof value === "object" ? exactJson(value) : String(value));

/** Spreadsheets write TRUE and FALSE. */
export const booleanSpelt = (text: string): boolean | undefined =>
  /^(?:true|false)$/i.test(text) ? text.toLowerCase() === "true" : undefined;

const CONVERSIONS = new Map<string, (text: string) => unknown>([
  ["number", numberSpelt],
  ["boolean", booleanSpelt],
  ["text", (text) => text],
]);

function lookUp(name: string, type: string | undefined, variables: Variables): unknown {
  const value = variables.get(name);
  if (value instanceof Unfillable) throw value;
  if (value === undefined) {
    const isSecret = name.startsWith(SECRET_PREFIX);
    throw new Unfillable(isSecret ? `The secret {{${name}}} is not set.` : `The variable {{${name}}} is not defined.`);
  }
  if (type === undefined) return value;
  const convert = CONVERSIONS.get(type);
  if (!convert) throw new Unfillable(`{{${name}|${type}}} names no type: give number, boolean or text.`);
  const converted = convert(asText(value));
  if (converted === undefined) throw new Unfillable(`The value of {{${name}}} is not a ${type} as JSON writes one.`);
  return converted;
}

type Encode = (value: unknown, place: { name: string; start: number; end: number }) => string;

/** In one pass, so that a value which looks like a variable is never filled in turn. */
export const fillText = (text: string, variables: Variables, encode: Encode = asText): string =>
  text.includes("{{")
    ? text.replace(VARIABLE, (match, name: string, type: string | undefined, start: number) =>
        encode(lookUp(name, type, variables), { name, start, end: start + match.length }),
      )
    : text;

export const isOneVariable = (text: string): boolean => WHOLE.test(text);

/** A variable that stands alone keeps its JSON type. One that has none is text, or what `ofUntyped` makes of it. */
export function fill<Value>(value: Value, variables: Variables, ofUntyped?: (text: string) => unknown): Value {
  if (typeof value === "string") {
    const [, name, type] = WHOLE.exec(value) ?? [];
    if (name === undefined) return fillText(value, variables) as Value;
    const found = lookUp(name, type, variables);
    return (ofUntyped && type === undefined && variables.untyped.has(name) ? ofUntyped(String(found)) : found) as Value;
  }
  if (Array.isArray(value)) return value.map((item) => fill(item, variables, ofUntyped)) as Value;
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [fillText(key, variables), fill(member, variables, ofUntyped)]),
  ) as Value;
}
