import { expect, test } from "vitest";
import { formatInterval, parseInterval } from "./interval";

test.each([
  ["30s", 30, "30s"],
  ["90s", 90, "90s"],
  ["60s", 60, "1m"],
  [" 15 Minutes ", 900, "15m"],
  ["1h30m", 5400, "90m"],
  ["1.5h", 5400, "90m"],
  ["24h", 86_400, "1d"],
])("%j is %i seconds, written %s", (text, seconds, written) => {
  expect(parseInterval(text)).toBe(seconds);
  expect(formatInterval(seconds)).toBe(written);
});

test.each(["", "30", "500ms", "1 month", "-5m", "5m later", "1,5h"])("%j is no interval", (text) => {
  expect(parseInterval(text)).toBeUndefined();
});
