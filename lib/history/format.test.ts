import { expect, it } from "vitest";
import { formatPeriod, formatRetention, formatUptime } from "./format";
import { uptimeOf } from "./summary";

it.each([
  [1_140_479, 1, "99.99%"],
  [9999, 1, "99.99%"],
  [57, 43, "57.00%"],
  [2, 1, "66.66%"],
  [5, 0, "100%"],
  [0, 0, "–"],
])("never rounds up %i up and %i down", (up, down, text) => {
  expect(formatUptime(uptimeOf(up, down))).toBe(text);
});

it.each([
  ["2031-03-01T00:00:00.000Z", "2031-03-02T00:00:00.000Z", "1 Mar 2031"],
  ["2031-03-01T00:00:00.000Z", "2031-03-05T00:00:00.000Z", "1 Mar – 4 Mar 2031"],
  ["2031-03-01T18:00:00.000Z", "2031-03-02T00:00:00.000Z", "1 Mar, 18:00–00:00"],
  ["2031-03-01T18:00:00.000Z", "2031-03-03T06:00:00.000Z", "1 Mar, 18:00 – 3 Mar, 06:00"],
])("names the period from %s to %s", (from, to, text) => {
  expect(formatPeriod(from, to)).toBe(text);
});

it("states retention as the plans do", () => {
  expect([30, 396].map(formatRetention)).toEqual(["30 days", "13 months"]);
});
