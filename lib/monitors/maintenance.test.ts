import { expect, test } from "vitest";
import { inMaintenance } from "./maintenance";

const SUNDAY_NIGHT = { days: ["sun"], from: "22:00", to: "2:00", timeZone: "Europe/Paris" };

test.each([
  [SUNDAY_NIGHT, "2027-01-03T21:00Z", "2027-01-04T01:00Z"],
  [SUNDAY_NIGHT, "2027-07-04T20:00Z", "2027-07-05T00:00Z"],
  [{ days: ["tue", "wed"], from: "00:00", to: "24:00" }, "2027-01-05T00:00Z", "2027-01-07T00:00Z"],
  [{ days: ["mon"], from: "01:00", to: "02:00", timeZone: "Asia/Kolkata" }, "2027-01-03T19:30Z", "2027-01-03T20:30Z"],
  [{ from: "2027-03-01T22:00", to: "2027-03-01T23:00+00:00" }, "2027-03-01T22:00Z", "2027-03-01T23:00Z"],
  // The clocks go forward in the middle of this one.
  [
    { from: "2027-03-14T01:00", to: "2027-03-14T04:00", timeZone: "America/New_York" },
    "2027-03-14T06:00Z",
    "2027-03-14T08:00Z",
  ],
])("%j lasts from %s to %s", (window, start, end) => {
  const moments = [Date.parse(start) - 1, Date.parse(start), Date.parse(end) - 1, Date.parse(end)];
  expect(moments.map((at) => inMaintenance([window], new Date(at)))).toEqual([false, true, true, false]);
});
