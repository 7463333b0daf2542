/** Control characters could move a terminal's cursor or end a line; direction marks could reorder what is read. */
const INVISIBLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Text from a target, on one line and safe to print in a terminal. */
export const plain = (text: string): string =>
  text.replace(INVISIBLE, (character) =>
    /\s/.test(character) ? " " : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** Text from a target that stays text in markdown: no emphasis, link, image, HTML, mention or table cell comes of it. */
export const markdownText = (text: string): string =>
  plain(text)
    .replace(/[\\`*[\]|~#$@]|(?<![\p{L}\d])_|_(?![\p{L}\d])|:(?=\/\/)|(?<=www)\./giu, "\\$&")
    .replace(/&(?=#?\w+;)/g, "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;");

/** An inline code span that the text cannot close. */
export function markdownCode(text: string): string {
  const content = plain(text);
  if (!content.includes("`")) return `\`${content}\``;
  const longest = (content.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = "`".repeat(longest + 1);
  return `${fence} ${content} ${fence}`;
}
