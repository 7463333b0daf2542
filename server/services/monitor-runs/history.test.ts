import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { runCli } from "@/e2e/support/cli";
import { monitored } from "@/e2e/support/monitored";
import { verifyHistory } from "../../core/history-chain/verify";
import { setPlan } from "../accounts/set-plan";
import { publishedKeys } from "../receipts/keys";
import { exportHistory } from "./export-history";
import { pruneRuns } from "./prune";
import { DAY_MS } from "./retention";
import { runSlots } from "./run-slots";

/** A monitor with a run on each of the given days, whose reply changes every other run. */
async function history(days) {
  const world = await monitored();
  const { runtime, owner, api, clock } = world;
  const id = await world.add();
  for (const [index, day] of days.entries()) {
    clock.aheadMs = day * DAY_MS;
    api.body = { edition: index >> 1 };
    await runSlots(runtime, [id]);
  }
  const keys = await publishedKeys(runtime);
  const exportAs = (actor) => exportHistory({ runtime, caller: { address: "", actor } }, id);
  const lines = async () => (await text(await exportAs(owner.actor))).trimEnd().split("\n");
  async function failing(given) {
    const { facts } = await verifyHistory(given, keys);
    return Object.keys(facts).filter((name) => !facts[name].holds);
  }
  return { ...world, id, keys, exportAs, lines, failing };
}

test("an export holds, and shows every run that was removed, added, moved or changed", async () => {
  const { lines, failing, exportAs, workspace, runtime, id, db, runsOf } = await history([0, 1, 2, 3, 4]);
  const whole = await lines();
  expect(whole).toHaveLength(6);
  expect(await failing(whole)).toEqual([]);
  for (let line = 1; line <= 5; line++) {
    expect(await failing(whole.toSpliced(line, 1))).toContain("chain");
    expect(await failing(whole.toSpliced(line, 0, whole[line]))).toContain("chain");
    if (line < 5) expect(await failing(whole.toSpliced(line, 2, whole[line + 1], whole[line]))).toContain("chain");
  }
  expect(await failing(whole.with(3, whole[3].replace('"status":200', '"status":201')))).toContain("digests");
  expect(await failing(whole.with(5, whole[5].slice(0, -9)))).toContain("digests");
  expect(await failing(whole.with(0, whole[0].replaceAll('"runs":5', '"runs":4')))).toContain("digests");

  await runSlots(runtime, [id]);
  expect(await failing([...whole, (await lines()).at(-1)])).toContain("chain");
  await db
    .deleteFrom("monitor_runs")
    .where("at", "=", (await runsOf(id))[0].at)
    .execute();
  expect(await failing(await lines())).toContain("chain");

  await expect(exportAs((await workspace()).actor)).rejects.toMatchObject({ status: 404 });
  await expect(exportAs(undefined)).rejects.toMatchObject({ status: 401 });
});

test("assay rejudge checks an export as people save it", async () => {
  const { lines, keys, variables } = await history([0, 1, 2]);
  const file = join(variables.ASSAY_DATA_DIR, "keys.json");
  await writeFile(file, JSON.stringify(keys));
  const whole = await lines();
  const rejudge = (given) => runCli(["rejudge", "-", "--keys", file], { input: `\uFEFF${given.join("\r\n")}\r\n` });
  const [sound, cut] = await Promise.all([rejudge(whole), rejudge(whole.slice(0, -1))]);
  expect(sound).toMatchObject({ code: 0, stdout: expect.stringContaining("The history of m0 (3 runs) holds.") });
  expect(cut).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("names 3 runs and the last of them, but the file holds 2"),
  });
});

test("a downgrade hides old runs for 30 days, and pruning then leaves a checkpoint", async () => {
  const { runtime, owner, clock, id, lines, failing, runsOf, db } = await history([0, 1, 2, 70, 71]);
  const [{ receipt_id: receiptId }] = await runsOf(id);
  const count = async (table) => (await db.selectFrom(table).selectAll().execute()).length;
  async function prunedOn(day) {
    clock.aheadMs = day * DAY_MS;
    await pruneRuns(runtime);
    const whole = await lines();
    expect(await failing(whole)).toEqual([]);
    return {
      shown: whole.length - 1,
      stored: await count("receipts"),
      checkpoint: JSON.parse(whole[0]).checkpoint?.body.input.runs,
    };
  }
  expect(await prunedOn(68)).toEqual({ shown: 5, stored: 5 });
  await setPlan(runtime, owner.workspaceId, "free");
  await expect(owner.call("getReceipt", { receiptId })).rejects.toMatchObject({ status: 404 });
  expect(await prunedOn(97)).toEqual({ shown: 2, stored: 5 });
  expect(await prunedOn(99)).toEqual({ shown: 2, stored: 2, checkpoint: 3 });
  // The request's own file, and the two replies that are still named.
  expect(await count("bodies")).toBe(3);

  expect(await prunedOn(101.001)).toEqual({ shown: 0, stored: 0, checkpoint: 5 });
  expect([await count("bodies"), await count("receipt_templates")]).toEqual([0, 0]);
  await runSlots(runtime, [id]);
  expect(await prunedOn(102)).toEqual({ shown: 1, stored: 1, checkpoint: 5 });
});
