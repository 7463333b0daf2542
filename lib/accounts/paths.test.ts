import fc from "fast-check";
import { expect, it } from "vitest";
import { returnPath } from "./paths";

it("keeps a path on this site, with its query", () => {
  expect(returnPath("/dashboard/incidents?status=open#top")).toBe("/dashboard/incidents?status=open#top");
});

it.each([
  "https://other.example",
  "//other.example",
  "/\\other.example",
  "/\t/other.example",
  "/.//other.example",
  "javascript:alert(1)",
  "//",
  "",
  undefined,
  [["/a", "/b"]],
])("goes to the dashboard in place of %j", (next) => expect(returnPath(next)).toBe("/dashboard"));

it("never leads to another origin", () => {
  const text = fc.array(fc.constantFrom("/", "\\", ".", "..", "%2e", "\t", "@", ":", "?", "a.example"), {
    maxLength: 7,
  });
  const stays = (parts) => new URL(returnPath(`/${parts.join("")}`), "https://here.example").host === "here.example";
  fc.assert(fc.property(text, stays), { seed: 1, numRuns: 3000 });
});
