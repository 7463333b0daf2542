import { expect, it } from "vitest";
import { columnsOf, ticksOf } from "./columns";
import { DAY, HOUR, iso } from "./ranges";

const gap = (from, to) => ({ from: iso(from), to: iso(to), reason: "no-data" });
const pointsAt = (times) => times.map((time) => ({ at: iso(time) }));

it("keeps runs seconds apart distinct, however long the gap beside them", () => {
  const points = pointsAt([0, 20 * DAY, 20 * DAY + 1000]);
  const columns = columnsOf({ points, gaps: [gap(30_000, 20 * DAY)], bucketSeconds: null, everySeconds: 30 });
  expect(columns.map(({ left, gap }) => [Math.round(left * 12), gap])).toEqual([
    [0, undefined],
    [1, "no-data"],
    [10, undefined],
    [11, undefined],
  ]);
});

it("keeps buckets to the scale of time, and labels round times", () => {
  const hours = Array.from({ length: 20 }, (_, hour) => hour + 10).filter((hour) => hour < 13 || hour >= 17);
  const points = pointsAt(hours.map((hour) => hour * HOUR));
  const columns = columnsOf({ points, gaps: [gap(13 * HOUR, 17 * HOUR)], bucketSeconds: 3600, everySeconds: 60 });
  for (const { at, left } of columns) expect(left).toBeCloseTo((Date.parse(at) / HOUR - 10) / 20);
  expect(ticksOf(columns).map(({ label }) => label)).toEqual(["12:00", "17:00", "21:00", "2 Jan", "03:00"]);
});
