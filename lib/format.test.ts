import { describe, expect, it } from "vitest";
import { formatAge, formatBytes, formatCount, formatMoment, shortUrl } from "./format";

describe("formatAge", () => {
  const now = Date.parse("2027-03-10T12:00:00Z");
  it.each([
    ["2027-03-10T12:00:20Z", "just now"],
    ["2027-03-10T11:59:01Z", "just now"],
    ["2027-03-10T11:59:00Z", "1 minute ago"],
    ["2027-03-09T12:00:01Z", "23 hours ago"],
    ["2027-03-07T11:00:00Z", "3 days ago"],
    ["2025-03-01T00:00:00Z", "2 years ago"],
  ])("reads %s as %s", (moment, age) => expect(formatAge(moment, now)).toBe(age));
});

it("gives a moment in UTC, whatever zone it was written in", () => {
  expect(formatMoment("2027-01-01T01:30:00+05:00")).toBe("31 Dec 2026, 20:30 UTC");
});

it("leaves out only the origin that was asked about", () => {
  const urls = ["https://a.example", "https://a.example/x?y", "https://a.example.test/x", "http://a.example/x"];
  expect(urls.map((url) => shortUrl(url, "https://a.example/v1"))).toEqual(["/", "/x?y", urls[2], urls[3]]);
});

it("counts and sizes things", () => {
  expect([0, 1, 20_000].map((count) => formatCount(count, "check"))).toEqual(["0 checks", "1 check", "20,000 checks"]);
  expect([999, 1000, 999_600, 5_740_000].map(formatBytes)).toEqual(["999 bytes", "1 kB", "1 MB", "5.7 MB"]);
});
