import { expect, test } from "vitest";
import { compareGrades } from "./compare";

const result = (check, more = {}) => ({
  rubric: "1",
  score: 70,
  categories: [],
  checks: [{ id: "a", ...check }],
  ...more,
});
const failing = (passed, failed) => ({ verdict: "fail", passed, failed });

test.each([
  [failing(0, 1), { verdict: "pass" }, "won"],
  [{ verdict: "not-applicable" }, failing(0, 1), "lost"],
  [failing(1, 1), failing(6, 2), "better"],
  [failing(1, 1), failing(1, 2), "worse"],
  [failing(1, 1), failing(2, 2), undefined],
  [failing(9, 1), failing(8, 1), undefined],
  [{ verdict: "pass" }, { verdict: "inconclusive" }, "unclear"],
  [{ verdict: "inconclusive" }, failing(0, 1), "unclear"],
])("%j to %j is %s", (from, to, move) => {
  expect(compareGrades(result(from), result(to), null).checks[0]?.move).toBe(move);
});

test.each([
  [{ score: 64 }, -6],
  [{ score: null }, null],
  [{ rubric: "2" }, null],
])("from 70 to %j the score changes by %s", (later, change) => {
  expect(compareGrades(result({}), result({}, later), null).scoreChange).toBe(change);
});
