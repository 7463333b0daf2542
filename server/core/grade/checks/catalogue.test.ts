import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { CATEGORIES, CATEGORY_IDS, letterFor } from "@/lib/grade/rubric";
import { tally } from "../report/tally";
import { checks } from "./catalogue";

const ids = (keep) =>
  checks
    .filter(keep)
    .map(({ id }) => id)
    .sort();

test("a check's id is unique, and names its file", () => {
  expect(new Set(ids(() => true)).size).toBe(checks.length);
  expect(ids(({ id, category }) => !existsSync(`${import.meta.dirname}/${category}/${id}.ts`))).toEqual([]);
});

test("the scoring policy", () => {
  expect(CATEGORY_IDS.reduce((sum, id) => sum + CATEGORIES[id].weight, 0)).toBe(100);
  expect([97, 96, 90, 89, 75, 74, 60, 59, 45, 44].map(letterFor)).toEqual([
    "A+",
    "A",
    "A",
    "B",
    "B",
    "C",
    "C",
    "D",
    "D",
    "F",
  ]);
  expect(ids(({ caps }) => caps)).toEqual(["claims-honesty", "schema-conformance"]);
  expect(ids(({ weight }) => weight === 0)).toEqual(["attestation", "icp-json", "latency"]);
  expect(checks.flatMap(({ ax }) => ax ?? []).sort((a, b) => a - b)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
});

test("a check that crashes is inconclusive", () => {
  const crashing = { ...checks.find(({ live }) => !live), run: () => JSON.parse("{") };
  expect(tally(crashing, { operations: [] }).verdict).toBe("inconclusive");
});
