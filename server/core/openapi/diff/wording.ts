const MAX_LISTED = 8;
const MAX_TEXT = 120;

export const shortened = (text: string): string =>
  text.length > MAX_TEXT ? `${[...text].slice(0, MAX_TEXT).join("")}…` : text;

export const quoted = (text: string): string => `"${shortened(text)}"`;

export function listed(texts: string[]): string {
  const shown = texts.slice(0, MAX_LISTED).map(shortened).join(", ");
  return texts.length > MAX_LISTED ? `${shown} and ${texts.length - MAX_LISTED} more` : shown;
}
