import { clip } from "@/lib/clip";

const MAX_LISTED = 8;
const MAX_TEXT = 120;

export const shortened = (text: string): string => clip(text, MAX_TEXT);

export const quoted = (text: string): string => `"${shortened(text)}"`;

export function listed(texts: string[]): string {
  const shown = texts.slice(0, MAX_LISTED).map(shortened).join(", ");
  return texts.length > MAX_LISTED ? `${shown} and ${texts.length - MAX_LISTED} more` : shown;
}
