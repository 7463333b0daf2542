const MAX_SHOWN_CHARACTERS = 80;
const MAX_SHOWN_VALUES = 10;

const TYPE_NAMES = new Map([
  ["array", "an array"],
  ["boolean", "a boolean"],
  ["integer", "an integer"],
  ["number", "a number"],
  ["object", "an object"],
  ["string", "a string"],
]);

/** A value as it is named in a sentence: a scalar itself, and a container by its type. */
export function shown(value: unknown): string {
  if (Array.isArray(value)) return "an array";
  if (typeof value === "object" && value !== null) return "an object";
  if (typeof value !== "string") return String(value);
  const start = Array.from(value.slice(0, MAX_SHOWN_CHARACTERS * 2))
    .slice(0, MAX_SHOWN_CHARACTERS)
    .join("");
  return JSON.stringify(start === value ? value : `${start}…`);
}

const alternatives = (words: string[]) =>
  words.length > 1 ? `${words.slice(0, -1).join(", ")} or ${words.at(-1)}` : (words[0] ?? "nothing");

export const typesInWords = (types: string | string[]): string =>
  alternatives([types].flat().map((type) => TYPE_NAMES.get(type) ?? type));

export function valuesInWords(values: unknown[]): string {
  const words = values.slice(0, MAX_SHOWN_VALUES).map(shown);
  if (values.length > words.length) words.push(`${values.length - words.length} more`);
  return alternatives(words);
}
