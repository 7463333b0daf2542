import { expect, onTestFinished, test } from "vitest";
import { notesContract, startCountedApi } from "@/e2e/fixtures/counted-api";
import { jobEntry } from "@/e2e/support/runtime";
import { JobPool } from "./job-pool";

function poolWith(limits) {
  const pool = new JobPool({
    entry: jobEntry(),
    concurrency: 1,
    queue: 1,
    heapMegabytes: 512,
    deadlineSeconds: 25,
    ...limits,
  });
  onTestFinished(() => pool.close());
  return pool;
}

const stamp = { issuer: null, commit: "test", issuedAt: "2027-01-01T00:00:00.000Z", previous: null };
const order = (request) => ({ request, allow: ["127.0.0.1"], stamp });
const score = (text = JSON.stringify(notesContract())) =>
  order({ mode: "document", document: { name: "notes", bytes: Buffer.from(text) } });

test("a job past the heap cap gets one sentence, and the job behind it runs", async () => {
  const pool = poolWith({ heapMegabytes: 64 });
  const huge = pool.run("grade", score(`{"openapi":"3.1.0","x":[${"{},".repeat(5_000_000)}{}]}`));
  const next = pool.run("grade", score());
  await expect(huge).rejects.toThrow(/^This needs more than the 64 MB of memory that one run may use\.$/);
  expect((await next).grade).not.toBeNull();
});

test("a job past its deadline is ended", async () => {
  const api = await startCountedApi();
  onTestFinished(api.close);
  api.hold();
  await expect(
    poolWith({ deadlineSeconds: 0.5 }).run("grade", order({ mode: "live", target: `http://${api.host}`, seed: 1 })),
  ).rejects.toThrow(/longer than the 0.5 seconds/);
});

test("a full queue refuses at once, and has room again afterwards", async () => {
  const pool = poolWith({});
  const admitted = [pool.run("grade", score()), pool.run("grade", score())];
  expect(() => pool.run("grade", score())).toThrow(expect.objectContaining({ status: 503 }));
  await Promise.all(admitted);
  await expect(pool.run("grade", score("Dear diary"))).rejects.toMatchObject({ code: "not-a-contract" });
});

test("one caller's slow targets leave a process and a place in the queue for others", async () => {
  const api = await startCountedApi();
  onTestFinished(api.close);
  api.hold();
  const pool = poolWith({ concurrency: 4, queue: 2 });
  const slow = () =>
    pool.run("grade", order({ mode: "live", target: `http://${api.host}`, seed: 1 }), { caller: "greedy" });
  for (let started = 0; started < 4; started++) slow().catch(() => {});
  expect(slow).toThrow(expect.objectContaining({ status: 429 }));
  expect((await pool.run("grade", async () => score(), { caller: "other" })).grade).not.toBeNull();
});
