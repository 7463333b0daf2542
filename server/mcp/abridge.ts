import { clip } from "@/lib/clip";
import { isObject, type JsonObject } from "@/lib/json";
import { fitsAnAgent } from "../core/agent/budget";

/** Texts give way before lists do. No text is cut so short that an id or a digest would suffer. */
const STEPS = [
  ...[4000, 2000, 1000, 400].map((text) => ({ text, items: Number.POSITIVE_INFINITY })),
  ...[40, 30, 20, 10, 5, 3].map((items) => ({ text: 200, items })),
];
const PLACES_NAMED = 5;

function cutTo(answer: JsonObject, most: (typeof STEPS)[number]): JsonObject {
  const places = new Set<string>();
  function cut(value: unknown, place: string): unknown {
    if (isObject(value))
      return Object.fromEntries(
        Object.entries(value).map(([key, member]) => [key, cut(member, place ? `${place}.${key}` : key)]),
      );
    if (Array.isArray(value)) {
      if (value.length > most.items) places.add(`${place} (${most.items} of ${value.length})`);
      return value.slice(0, most.items).map((item) => cut(item, place));
    }
    if (typeof value !== "string" || value.length <= most.text) return value;
    places.add(place);
    return clip(value, most.text);
  }
  const shorter = cut(answer, "") as JsonObject;
  const named = clip([...places].slice(0, PLACES_NAMED).join(", "));
  return places.size === 0
    ? answer
    : { ...shorter, abridged: `Cut short: ${named}. Give detail "full" for all of it.` };
}

/** The answer itself when it fits; otherwise one of the same shape that says what it lacks. */
export function abridge(answer: JsonObject): JsonObject {
  let shorter = answer;
  for (const step of STEPS) {
    if (fitsAnAgent(shorter)) break;
    shorter = cutTo(answer, step);
  }
  return shorter;
}
