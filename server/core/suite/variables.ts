import { isObject } from "@/lib/json";

export type Variables = Map<string, unknown>;

const VARIABLE = /\{\{\s*([^{}\s]+)\s*\}\}/g;
const WHOLE = /^\{\{\s*([^{}\s]+)\s*\}\}$/;

export const SECRET_PREFIX = "env.";

/** Why a requirement could not be filled in; one sentence. */
export class Unfillable extends Error {}

/** The variables that a value names, anywhere in it. */
export const variablesIn = (value: unknown): string[] =>
  [...(JSON.stringify(value) ?? "").matchAll(VARIABLE)].map(([, name]) => name as string);

export const usesVariables = (value: unknown): boolean => variablesIn(value).length > 0;

function lookUp(name: string, variables: Variables): unknown {
  if (variables.has(name)) return variables.get(name);
  throw new Unfillable(
    name.startsWith(SECRET_PREFIX) ? `The secret {{${name}}} is not set.` : `The variable {{${name}}} is not defined.`,
  );
}

export const asText = (value: unknown): string => (typeof value === "object" ? JSON.stringify(value) : String(value));

/** In one pass, so that a value which looks like a variable is never filled in turn. */
export const fillText = (text: string, variables: Variables, encode = (value: string, _at: number) => value): string =>
  text.replace(VARIABLE, (_match, name: string, at: number) => encode(asText(lookUp(name, variables)), at));

/** A variable that stands alone keeps its JSON type. */
export function fill<Value>(value: Value, variables: Variables): Value {
  if (typeof value === "string") {
    const name = WHOLE.exec(value)?.[1];
    return (name === undefined ? fillText(value, variables) : lookUp(name, variables)) as Value;
  }
  if (Array.isArray(value)) return value.map((item) => fill(item, variables)) as Value;
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [fillText(key, variables), fill(member, variables)]),
  ) as Value;
}
