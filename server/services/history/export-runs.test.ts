import { Readable } from "node:stream";
import { parse } from "csv-parse/sync";
import { expect, it } from "vitest";
import { receiptIdAt, runsEvery, storeMonitor, storeRuns } from "@/e2e/fixtures/history";
import { testInstance } from "@/e2e/support/runtime";
import { exportRuns } from "./export-runs";

async function setUp() {
  const { runtime, context, workspace } = await testInstance();
  const { workspaceId, actor } = await workspace();
  const monitorId = await storeMonitor(runtime.db, workspaceId);
  const open = (format, who = actor) =>
    exportRuns({ runtime, caller: { ...context.caller, actor: who } }, format, { monitorId });
  const read = async (format) => (await Readable.from(await open(format)).toArray()).join("");
  return { workspace, open, read, store: (runs) => storeRuns(runtime.db, monitorId, runs) };
}

it("exports every run once, across pages, and refuses a stranger before the first byte", async () => {
  const { workspace, open, read, store } = await setUp();
  expect(JSON.parse(await read("json"))).toEqual([]);
  const runs = runsEvery(1000, Date.now() - 3_000_000, Date.now() - 500_500);
  await store(runs);
  const ids = runs.map(({ at }) => receiptIdAt(at)).toReversed();
  expect(JSON.parse(await read("json")).map(({ receiptId }) => receiptId)).toEqual(ids);
  expect(parse(await read("csv"), { bom: true, columns: true }).map(({ receipt }) => receipt.slice(-32))).toEqual(ids);
  await expect(open("csv", (await workspace()).actor)).rejects.toMatchObject({ code: "not-found" });
});

it("keeps what a target wrote as text in a spreadsheet", async () => {
  const { read, store } = await setUp();
  const cells = {
    "=1+1": "'=1+1",
    "\t @SUM(A1)": "'@SUM(A1)",
    "-2": "'-2",
    "a;=1+1": "a;'=1+1",
    'Grüße, "x"\r\n+1\u0000': 'Grüße, "x" +1',
  };
  await store(Object.keys(cells).map((summary, index) => ({ at: Date.now() - index * 1000, status: "down", summary })));
  const csv = await read("csv");
  expect(csv).toMatch(/^\ufeffat,status,ms,.*,receipt\r\n[^\ufeff]*$/);
  expect(parse(csv, { bom: true, columns: true }).map(({ summary }) => summary)).toEqual(Object.values(cells));
});
