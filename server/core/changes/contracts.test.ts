import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { contractChanges } from "./contracts";

/** A contract is the letters of its operations, and one that is missing breaks its callers. */
const exchangesOf = (operations) => [
  { operations, request: {}, response: { body: `sha256:${createHash("sha256").update(operations).digest("hex")}` } },
];

function diffOf(from, to) {
  const only = (these, others, level) =>
    [...these].filter((each) => !others.includes(each)).map((operation) => ({ level, operation, message: level }));
  const [lost, won] = [only(from, to, "breaking"), only(to, from, "compatible")];
  return { changes: [...lost, ...won], counts: { breaking: lost.length, warning: 0, compatible: won.length } };
}

async function runsOf(...contracts) {
  let left = [];
  const runs = [];
  for (const [index, to] of contracts.slice(1).entries()) {
    const found = await contractChanges(exchangesOf(contracts[index]), left, async ([from]) =>
      diffOf(from.operations, to),
    );
    left = found.left;
    runs.push(found.changes);
  }
  return runs;
}

const undoings = async (...contracts) => (await runsOf(...contracts)).map((run) => run.some(({ undoes }) => undoes));

test("a break is undone only when all of it is, whatever else has been added", async () => {
  expect(await undoings("abc", "a", "ab", "abcd")).toEqual([false, false, true]);
});

test("breaking again is not the undoing of the mend, but says which state it returns to", async () => {
  expect(await undoings("a", "b", "a", "b", "a")).toEqual([false, true, false, true]);
  const [broken, mended, again] = (await runsOf("a", "b", "a", "b")).map(([{ move }]) => move);
  expect([mended.to, again.to]).toEqual([[broken.from], [mended.from]]);
});
