import { expect, test } from "vitest";
import { documentOf, json } from "@/e2e/fixtures/diff";
import { testInstance } from "@/e2e/support/runtime";
import { site } from "@/e2e/support/transport";

const pots = (type, errors = {}) => documentOf({ "/pots": { get: { responses: { 200: json({ type }), ...errors } } } });
const [before, after] = [pots("string"), pots("integer", { 404: json({ type: "object" }) })];

test("two reports are compared by score, checks and contract, in either order", async () => {
  const { run, call } = await testInstance();
  const score = async (document) =>
    (await run("scoreDocument", { document: { text: JSON.stringify(document) } })).receiptId;
  const [from, to] = [await score(before), await score(after)];
  const moveOf = ({ checks }) => checks.find(({ id }) => id === "error-responses").move;

  const forwards = await call("compareReports", { from, to });
  expect(forwards.scoreChange).toBeGreaterThan(0);
  expect(forwards.contract.changes.map(({ rule }) => rule)).toEqual(["response-type-changed", "error-response-added"]);
  const back = await call("compareReports", { from: to, to: from });
  expect([moveOf(forwards), moveOf(back), back.scoreChange]).toEqual(["won", "lost", -forwards.scoreChange]);

  expect(await call("compareReports", { from, to: from })).toMatchObject({
    scoreChange: 0,
    checks: [],
    contract: { changes: [] },
  });
  await expect(call("compareReports", { from, to: "0".repeat(32) })).rejects.toMatchObject({ status: 404 });
});

test("a live report is compared by the contract that its host published, in all its files", async () => {
  const { run, call } = await testInstance();
  const files = {
    "/openapi.json": documentOf({ "/pots": { $ref: "pots.json" } }),
    "/pots.json": after.paths["/pots"],
    "/pots": 1,
  };
  const { url } = await site(({ url }, response) =>
    response
      .writeHead(url in files ? 200 : 404, { "content-type": "application/json" })
      .end(JSON.stringify(files[url] ?? {})),
  );
  const from = await run("scoreDocument", { document: { text: JSON.stringify(before) } });
  const to = await run("startGrade", { target: url });
  const { contract, notices } = await call("compareReports", { from: from.receiptId, to: to.receiptId });
  expect(contract.changes[0]).toMatchObject({ rule: "response-type-changed", new: { file: "pots.json" } });
  expect(notices).toEqual([expect.stringContaining("different checks apply")]);
});
