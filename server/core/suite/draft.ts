import type { JsonObject } from "@/lib/json";
import { yamlLibrary } from "../openapi/text/yaml-events";
import { plain } from "../render/escape";

/** A suite that was written for someone to go on editing. */
export interface Draft {
  name: string;
  environments: Record<string, { vars: JsonObject }>;
  requirements: JsonObject[];
  /** Written as comments, which JSON has no room for. */
  suggestions: { title: string; requirements: JsonObject[] }[];
  /** What its reader must do or know, as sentences. */
  notes: string[];
}

export const yamlOf = (value: unknown): string =>
  yamlLibrary().dump(value, { noRefs: true, lineWidth: -1, skipInvalid: true });

const headOf = ({ name, environments }: Draft) => ({ $type: "Suite", name, version: "1", environments });

export const draftJson = (draft: Draft): string =>
  `${JSON.stringify({ ...headOf(draft), requirements: draft.requirements }, null, 2)}\n`;

const prefixed = (prefix: string, requirements: JsonObject[]) =>
  yamlOf(requirements)
    .trimEnd()
    .split("\n")
    .map((line) => `${prefix}${line}\n`)
    .join("");

export const draftYaml = (draft: Draft): string =>
  [
    yamlOf({ ...headOf(draft), requirements: draft.requirements }),
    ...draft.suggestions.map(({ title, requirements }) => `\n  ## ${plain(title)}\n${prefixed("  # ", requirements)}`),
  ].join("");

/** Gives each name once, numbering repeats. */
export function uniqueNames(separator: string): (wanted: string) => string {
  const taken = new Set<string>();
  return (wanted) => {
    const stem = wanted.slice(0, 180);
    let name = stem;
    for (let count = 2; taken.has(name); count++) name = `${stem}${separator}${count}`;
    taken.add(name);
    return name;
  };
}

/** `apiKey` is read from API_KEY. */
export const secretNameOf = (name: string): string =>
  name
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .replace(/\W+/g, "_")
    .replace(/^(?=\d|$)/, "SECRET_")
    .toUpperCase();

export const secretsNote = (names: Iterable<string>): string[] => {
  const listed = [...new Set(names)].sort();
  return listed.length > 0 ? [`Set these secrets in the environment before a run: ${listed.join(", ")}.`] : [];
};
