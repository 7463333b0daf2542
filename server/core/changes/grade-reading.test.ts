import { expect, test } from "vitest";
import { GONE, gradeOrchard, gradeSite, json, serveSite } from "@/e2e/fixtures/site";
import { orchard } from "../samples/orchard";
import { gradeReading } from "./grade-reading";

const read = async (changes, before) => gradeReading((await gradeOrchard(changes)).run, before?.memory);
const changesOf = ({ reading }) => reading.changes.map(({ type, text }) => `${type}: ${text}`);

test("a check that is lost and won again is named each time, and nothing else is", async () => {
  const healthy = await read();
  const broken = await read({ routes: { "/llms.txt": GONE } }, healthy);
  expect([changesOf(healthy), changesOf(await read({}, healthy))]).toEqual([[], []]);
  expect(changesOf(broken)).toEqual([expect.stringMatching(/^check-lost: .*llms-txt/)]);
  expect(changesOf(await read({}, broken))).toEqual([expect.stringMatching(/^check-won: .*llms-txt/)]);
});

test("a run that met an obstacle is partial, and loses no check", async () => {
  const limited = await read({ routes: { "/llms.txt": json({}, 429) } }, await read());
  expect([limited.reading.grade.partial, changesOf(limited), changesOf(await read({}, limited))]).toEqual([
    true,
    [],
    [],
  ]);
});

test("a new rubric is the only change of its run", async () => {
  const { memory } = await read();
  const after = await read({ routes: { "/llms.txt": GONE } }, { memory: { ...memory, rubric: "0" } });
  expect(after.reading.changes.map(({ type }) => type)).toEqual(["rubric"]);
});

test("a reply that drifts is named by its operation", async () => {
  const drifted = await read({ routes: { "/v1/capabilities": json({ name: "Orchard", contract: 1 }) } }, await read());
  expect(changesOf(drifted)).toContain("shape: GET /capabilities: `contract` was a string, and is now a number.");
});

test("an API is down when all its operations fail, though its documents can still be graded", async () => {
  const fallback = (url, headers) => (url.pathname.startsWith("/v1/") ? json({}, 500) : orchard(url, headers));
  expect((await read({ fallback }, await read())).reading).toMatchObject({ status: "down", grade: { partial: false } });
});

test.each([
  ["hangs up", (_url, _headers, request) => void request.destroy(), { status: "down", unreachable: true }],
  ["answers 502", () => json({}, 502), { status: "down", unreachable: undefined }],
  ["answers 429", () => json({}, 429), { status: "inconclusive" }],
])("a host that always %s keeps its memory", async (_name, answer, expected) => {
  const { memory } = await read();
  expect(gradeReading((await gradeSite(await serveSite({}, answer))).run, memory)).toMatchObject({
    reading: expected,
    memory,
  });
});
