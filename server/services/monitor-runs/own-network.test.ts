import { expect, test } from "vitest";
import { NetworkWatch } from "./own-network";

const outcome = (target, recent, reading) => ({ claim: { recent }, target, run: { reading } });
const lost = (host, recent = "uu") => outcome(host, recent, { status: "down", ms: null, unreachable: true });
const answered = outcome("fine.example", "uu", { status: "down", ms: 5 });
const hosts = (count, name = (index) => `site${index}.example`) =>
  Array.from({ length: count }, (_, index) => name(index));

function watching(failures) {
  const watch = new NetworkWatch();
  watch.note(answered, 0);
  for (const failure of failures) watch.note(failure, 200);
  return { watch, statusOfRunAt: (time) => watch.judged(failures[0], time).run.reading.status };
}

test("many unrelated hosts lost, with nothing answering, are our own fault, and only while that lasts", () => {
  const { watch, statusOfRunAt } = watching(hosts(6).map((host) => lost(host)));
  expect(statusOfRunAt(100)).toBe("inconclusive");
  watch.note(answered, 9000);
  expect(statusOfRunAt(8000)).toBe("inconclusive");
  expect(statusOfRunAt(9001)).toBe("down");
});

test.each([
  ["a few hosts", hosts(5).map((host) => lost(host))],
  ["many hosts of one domain", hosts(20, (index) => `api${index}.example.com`).map((host) => lost(host))],
  ["many ports of one address", hosts(20, (index) => `127.0.0.1:${index + 1}`).map((host) => lost(host))],
  ["hosts that were down already", hosts(20).map((host) => lost(host, "udi"))],
])("%s are down", (_name, failures) => {
  expect(watching(failures).statusOfRunAt(100)).toBe("down");
});

test("many hosts are down when another answers meanwhile", () => {
  const { watch, statusOfRunAt } = watching(hosts(20).map((host) => lost(host)));
  watch.note(answered, 900);
  expect(statusOfRunAt(100)).toBe("down");
});
