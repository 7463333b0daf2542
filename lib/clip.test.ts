import { expect, it } from "vitest";
import { clip } from "./clip";

it.each([
  ["abcd", "abcd"],
  ["abcde", "abc…"],
  ["ab🍐cd", "ab…"],
  ["a🍐cd", "a🍐…"],
])("cuts %s to four units, and never through a character", (text, cut) => {
  expect(clip(text, 4)).toBe(cut);
});
