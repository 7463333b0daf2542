import { expect } from "@playwright/test";

const specText = JSON.stringify({
  $type: "PinnedSpec",
  name: "Notes",
  version: "1",
  requirements: [{ id: "list", kind: "endpoint", method: "GET", path: "/notes0", expect: { status: 200 } }],
});

export async function useSuiteTools(call, target, monitorId) {
  const { digest } = await call("create_suite", { specText });
  expect((await call("list_suites")).items).toMatchObject([{ digest }]);
  expect((await call("get_suite", { digest, withText: true })).specText).toBe(specText);
  const { receiptId, ...answer } = await call("verify_pinned_spec", { target, suite: digest, expectedDigest: digest });
  expect(answer).toMatchObject({ passed: true, digest, signed: true });
  expect((await call("verify_receipt", { receiptId })).verified).toBe(true);
  expect((await call("list_steps", { monitorId })).items).toEqual([]);
  await call("delete_suite", { digest });
}

export async function verifyLocally({ call, refusal }, target) {
  expect(await call("verify_pinned_spec", { target, specText })).toMatchObject({ passed: true, signed: false });
  expect(await refusal("verify_pinned_spec", { target, specText, expectedDigest: "" })).toContain("pin is empty");
}
