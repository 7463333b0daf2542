import { expect, test } from "vitest";
import { PLANS } from "./plans";
import { formatMicros, microsOf, monthlyCost, PLAN_PRICES, PRICES, WORK_KINDS } from "./prices";

test("twenty monitors at one minute cost $20.28 a month", () => {
  const cost = monthlyCost("pro", { monitors: [{ kind: "request", everySeconds: 60, count: 20 }] });
  expect(cost).toEqual({ fee: 15e6, usage: 17.28e6, included: 12e6, metered: 5.28e6, uncovered: 0, total: 20.28e6 });
});

test("Free covers its monitors of any kind through the longest month, and 500 runs of every kind besides", () => {
  const prices = WORK_KINDS.map((kind) => PRICES[kind].micros);
  const runs = (PLANS.free.monitors * 31 * 86_400) / PLANS.free.minSeconds;
  const trying = prices.reduce((sum, micros) => sum + 500 * micros, 0);
  expect(runs * Math.max(...prices) + trying).toBeLessThan(PLAN_PRICES.free.allowance);
  expect(monthlyCost("free", { runs: { suite: 20_000 } })).toMatchObject({ total: 0, uncovered: 2e6 });
});

test("dollars as they are typed become exact micro-dollars, never more, and back", () => {
  expect([0.0002, 0.000249, 4.35, 99_999.99, 0.0001999].map(microsOf)).toEqual([
    200, 249, 4_350_000, 99_999_990_000, 199,
  ]);
  expect([0, 20, 1_500_000_000].map(formatMicros)).toEqual(["$0.00", "$0.00002", "$1,500.00"]);
});
