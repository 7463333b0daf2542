import { expect, onTestFinished, test } from "vitest";
import { get, specOf } from "@/e2e/fixtures/notes-api";
import { site } from "@/e2e/support/transport";
import { createTransport } from "../transport/transport";
import { planSuite } from "./plan";
import { runSuite } from "./run";

test.each([
  [503, false, 1],
  [429, true, 2],
])("a read that is first answered %i with a short Retry-After passes: %s", async (status, passed, sent) => {
  const statuses = [status, 200];
  const { url, requests } = await site((_request, response) =>
    response.writeHead(statuses.shift(), { "retry-after": "0" }).end(),
  );
  const transport = createTransport({ allow: ["127.0.0.1"] });
  onTestFinished(transport.close);
  const file = { name: "suite", bytes: Buffer.from(specOf([get("a", "/")])) };
  const { result } = await runSuite(planSuite({ file, target: url, seed: 1 }), transport);
  expect([result.passed, requests.length]).toEqual([passed, sent]);
});
