import { expect, test, vi } from "vitest";
import { monitored } from "@/e2e/support/monitored";
import { claimNow } from "../services/monitor-runs/claim";
import { perform } from "../services/monitor-runs/perform";
import { Recorder } from "./recorder";

test("neither a run that cannot be written nor a monitor under a long edit holds up the rest of a batch", async () => {
  const { runtime, db, add, runsOf } = await monitored({ ASSAY_LOG_LEVEL: "silent" });
  const ids = [await add(), await add(), await add()];
  const [sound, unwritable, edited] = ids;
  const outcomes = await Promise.all((await claimNow(db, ids, runtime.now())).map((claim) => perform(runtime, claim)));
  outcomes.find(({ claim }) => claim.id === unwritable).run.reading.ms = 2 ** 40;
  const edit = await db.startTransaction().execute();
  await edit.selectFrom("monitors").select("id").where("id", "=", edited).forUpdate().execute();

  const settled = [];
  const recorder = new Recorder(runtime, ({ claim }) => settled.push(claim.id));
  for (const outcome of outcomes) recorder.add(outcome);
  await vi.waitFor(() => expect(settled).toEqual([sound, unwritable]), 10_000).finally(() => edit.commit().execute());
  await recorder.close();
  expect((await Promise.all(ids.map(runsOf))).map(({ length }) => length)).toEqual([1, 0, 1]);
});
