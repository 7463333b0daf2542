import { expect, test } from "vitest";
import { driftSince, type Shapes } from "./shapes";

/** The drifts that each reply after the first shows. */
function driftsOf(...replies) {
  let known: Shapes | undefined;
  return replies
    .map((reply) => {
      const { shapes, drifts } = driftSince(known, reply);
      known = shapes;
      return drifts.map(({ text, undoes }) => (undoes ? `Undone: ${text}` : text));
    })
    .slice(1);
}

test("a changed type is named once, also in a list and after a null", () => {
  const fares = (fare) => ({ sailings: [{ fare }] });
  expect(driftsOf(fares(1), fares(null), fares("1"), fares("2"))).toEqual([
    [],
    ["`sailings[].fare` was a number, and is now a string."],
    [],
  ]);
  expect(driftsOf([], {})).toEqual([["The body was an array, and is now an object."]]);
});

test("a field that goes is named once, without its members, and is optional once it has come back twice", () => {
  const whole = { id: 1, owner: { name: "Ada" } };
  const [gone, back] = [["`owner` is gone."], ["Undone: `owner` is back."]];
  const part = { id: 1 };
  expect(driftsOf(whole, part, part, whole, part, whole, part, whole)).toEqual([gone, [], back, gone, back, [], []]);
});

test.each([
  ["an empty list", { items: [{ id: 1 }] }, { items: [] }],
  ["a null object", { owner: { id: 1 } }, { owner: null }],
  ["a field that only some items had", [{ id: 1, note: "a" }, { id: 2 }], [{ id: 3 }]],
  ["the keys of a map", { "2027-01-01": 1, EUR: 1, u_1234: 1 }, { "2027-01-02": 1, USD: 1 }],
])("%s is no drift", (_name, before, after) => expect(driftsOf(before, after)).toEqual([[]]));

test("a field that came later may go again", () => {
  expect(driftsOf({ id: 1 }, { id: 1, warning: "a" }, { id: 1 })).toEqual([[], []]);
});

test("what is remembered is bounded, however a reply varies", () => {
  const word = (n) => n.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[digit]);
  let known: Shapes | undefined;
  for (let run = 0; run < 50; run++)
    known = driftSince(
      known,
      Object.fromEntries(Array.from({ length: 100 }, (_, n) => [word(run * 100 + n), 1])),
    ).shapes;
  expect(Object.keys(known).length).toBeLessThanOrEqual(600);
});
