const MAX_NAME_LENGTH = 200;
const MAX_REMEMBERED_NAMES = 50_000;

/** Works a fact out once for each name: a contract repeats a few names thousands of times. */
export function oncePerName<Fact>(workOut: (name: string) => Fact): (name: string) => Fact {
  const facts = new Map<string, Fact>();
  return (name) => {
    const known = facts.get(name);
    if (known !== undefined || facts.has(name)) return known as Fact;
    const fact = workOut(name.slice(0, MAX_NAME_LENGTH));
    if (facts.size >= MAX_REMEMBERED_NAMES) facts.clear();
    if (name.length <= MAX_NAME_LENGTH) facts.set(name, fact);
    return fact;
  };
}

const WORD = /\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|[\p{Lo}\p{Lm}\p{M}]+|\p{N}+/gu;
// Unicode classes are slow to compile and to run, and nearly every name is ASCII.
const ASCII_WORD = /[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g;
export const isAscii = (text: string): boolean => !/[^\t-~]/.test(text);

/** `pageSize`, `page[size]` and `PAGE_SIZE` are all ["page", "size"]. */
export const wordsOf: (name: string) => readonly string[] = oncePerName((name) =>
  (name.match(isAscii(name) ? ASCII_WORD : WORD) ?? []).map((word) => word.toLowerCase()),
);

/** A name without its case and punctuation: "pagesize". */
export const keyOf = oncePerName((name) => wordsOf(name).join(""));

export const vocabulary = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

const IRREGULAR_PLURALS = vocabulary("people children media criteria indices");

export const isPlural = (word: string): boolean =>
  (word.endsWith("s") && !/(?:ss|us|sis)$/.test(word)) || IRREGULAR_PLURALS.has(word);

/** What the singular and the plural of an English noun share, which need not be a word. */
export const stemOf = oncePerName((word) => word.replace(/(?:ies|es|s|e|y)$/, "").replace(/s$/, ""));

export const segmentsOf = (path: string): string[] => (path.split(/[?#]/, 1)[0] ?? "").split("/").filter(Boolean);

export const isTemplated = (segment: string): boolean => segment.includes("{");
