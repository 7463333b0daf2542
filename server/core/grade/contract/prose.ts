import { clip } from "@/lib/clip";
import { isAscii, keyOf, stemOf, vocabulary, wordsOf } from "../../openapi/words";

const MAX_READ = 160;
/** A longer text is a sentence, and tells how the words of the name relate. */
const MAX_RESTATING_WORDS = 6;
const MAX_QUOTED = 60;
const MAX_NAMED = 5;

const PLACEHOLDER = /^\W*(?:(?:TODO|FIXME|TBD|XXX)\b|(?:[Tt]odo|[Ff]ixme|[Tt]bd)(?:\s*[:.!-]|\W*$)|[Ll]orem ipsum)/;
const FILLER = vocabulary(`a an the this description summary desc string text todo tbd placeholder goes here no none n
  na not yet provided available missing undefined null empty value parameter param field operation endpoint method
  foo bar baz xxx`);
const ROUTINE = vocabulary(`get post put patch delete list create update add remove retrieve fetch read return all by of
  for to from with new existing single one`);
const ROUTINE_STEMS = new Set([...ROUTINE].map(stemOf));

/** How much a text adds to a name. */
export type Worth = "absent" | "placeholder" | "restated" | "informative";

function worthOf(text: string | undefined, isImplied: (word: string) => boolean): Worth {
  if (text === undefined) return "absent";
  const opening = text
    .slice(0, MAX_READ)
    .replace(/<\/?[a-z]{1,8}>/g, " ")
    .trim();
  if (PLACEHOLDER.test(opening)) return "placeholder";
  if (text.length > MAX_READ && opening.includes(" ")) return "informative";
  const words = wordsOf(opening).filter((word) => !FILLER.has(word) && word !== "s");
  if (words.length === 0) return "placeholder";
  return wordsOf(opening).length <= MAX_RESTATING_WORDS && words.every(isImplied) ? "restated" : "informative";
}

const among = (name: string) => (word: string) => wordsOf(name).some((part) => stemOf(part) === stemOf(word));

export function worthForParameter(text: string | undefined, name: string): Worth {
  const inName = among(name);
  return worthOf(text, (word) => inName(word) || word === keyOf(name));
}

/**
 * "List all pets" adds nothing to `GET /pets`, nor does an identifier such as "listPets". The operation's id plays no
 * part, so that giving it one cannot lower the score.
 */
export function worthForOperation(text: string | undefined, path: string): Worth {
  const inPath = among(path);
  const worth = worthOf(text, (word) => ROUTINE_STEMS.has(stemOf(word)) || inPath(word));
  if (worth !== "informative" || text === undefined || text.length > MAX_READ) return worth;
  const isOneToken = isAscii(text) && !text.trim().includes(" ");
  return isOneToken ? "restated" : worth;
}

export function quoted(text: string): string {
  const line = text.slice(0, MAX_READ).trim().replace(/\s+/g, " ");
  return `"${clip(line, MAX_QUOTED)}"`;
}

/** "`a`, `b` and 3 more" */
export function named(names: string[]): string {
  const shown = names.slice(0, MAX_NAMED).map((name) => `\`${name}\``);
  const last = names.length > MAX_NAMED ? `${names.length - MAX_NAMED} more` : shown.pop();
  return shown.length > 0 ? `${shown.join(", ")} and ${last}` : (last ?? "");
}
