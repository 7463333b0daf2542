import { expect, onTestFinished, test } from "vitest";
import { get, specOf, TOKEN } from "@/e2e/fixtures/notes-api";
import { site } from "@/e2e/support/transport";
import { createTransport } from "../transport/transport";
import { planSuite } from "./plan";
import { runSuite } from "./run";

async function run(reply, step) {
  const { url, requests } = await site(reply);
  const transport = createTransport({ allow: ["127.0.0.1"] });
  onTestFinished(transport.close);
  const file = { name: "suite", bytes: Buffer.from(specOf([step])) };
  const { result, evidence } = await runSuite(
    planSuite({ file, target: url, seed: 1, secret: () => TOKEN }),
    transport,
  );
  return { ...result, requests, recorded: JSON.stringify(result) + [...evidence.bodies.values()].join() };
}

test.each([
  [503, false, 1],
  [429, true, 2],
])("a read that is first answered %i with a short Retry-After passes: %s", async (status, passed, sent) => {
  const statuses = [status, 200];
  const reply = (_request, response) => response.writeHead(statuses.shift(), { "retry-after": "0" }).end();
  const done = await run(reply, get("a", "/"));
  expect([done.passed, done.requests.length]).toEqual([passed, sent]);
});

const echo = (_request, response) => response.end(JSON.stringify({ key: TOKEN, uses: { [TOKEN]: 1 } }));
const signed = (paths) => get("a", "/", { paths }, { headers: { authorization: "Bearer {{env.TOKEN}}" } });

test("masking adds no miss to a step that fails for another reason", async () => {
  const paths = [
    { path: "key", length: TOKEN.length },
    { path: "owner", exists: true },
  ];
  const { requirements } = await run(echo, signed(paths));
  expect(requirements).toMatchObject([
    { detail: "owner: expected a value, saw nothing.", misses: [{ what: "owner" }] },
  ]);
});

test("a miss that masking would hide is recorded without the secret in its path", async () => {
  const { passed, recorded } = await run(echo, signed([{ path: "uses.{{env.TOKEN}}", exists: false }]));
  expect(passed).toBe(false);
  expect(recorded).not.toContain(TOKEN);
});
