import { expect, it, onTestFinished } from "vitest";
import { accountsInstance, tokenIn } from "@/e2e/support/accounts";
import { runCli } from "@/e2e/support/cli";
import { removeDataDir, temporaryDataDir } from "@/e2e/support/temporary-folder";
import { authenticateKey } from "../services/accounts/api-keys";
import { setPlan } from "../services/accounts/set-plan";

const ADA = "ada@example.com";
const ONLY_A_KEY = { code: 0, stdout: expect.stringMatching(/^assay_[0-9a-f]{64}\n$/), stderr: "" };

async function operator() {
  const instance = await accountsInstance();
  const admin = (...args) => runCli(["admin", ...args], { env: instance.variables });
  return { ...instance, admin, actorOf: ({ stdout }) => authenticateKey(instance.runtime, `Bearer ${stdout.trim()}`) };
}

it("prints a key with no server running", async () => {
  const folder = temporaryDataDir();
  onTestFinished(() => removeDataDir(folder));
  const env = { ASSAY_DATA_DIR: folder, DATABASE_URL: undefined };
  expect(await runCli(["admin", "key", ADA], { env })).toEqual(ONLY_A_KEY);
});

it("creates the account, and sets the plan of the workspace that its key opens", async () => {
  const { admin, actorOf, callAs, runtime, passMinutes } = await operator();
  const printed = await admin("key", "Ada@Example.com");
  expect(printed).toEqual(ONLY_A_KEY);
  const key = await actorOf(printed);
  expect(await admin("plan", ADA, "pro")).toMatchObject({ code: 0 });
  const monitors = [1, 2, 3, 4].map((n) => ({ name: `m${n}`, url: "http://127.0.0.1:9/", every: "1h" }));
  await callAs(key, "applyMonitors", { monitors });

  const downgradedAt = async () => (await runtime.db.selectFrom("workspaces").selectAll().execute())[0].downgraded_at;
  const then = runtime.now();
  await setPlan(runtime, key.workspaceId, "free");
  expect((await callAs(key, "listMonitors", { status: "paused" })).items).toHaveLength(1);
  passMinutes(10);
  await setPlan(runtime, key.workspaceId, "free");
  expect(await downgradedAt()).toEqual(then);
  await setPlan(runtime, key.workspaceId, "pro");
  expect(await downgradedAt()).toBeNull();
});

it("says when a key is for an unconfirmed account, and prints the links that settle it", async () => {
  const { admin, signUp, call } = await operator();
  const ada = await signUp(ADA, "a long password");
  expect(await admin("key", ADA)).toMatchObject({
    ...ONLY_A_KEY,
    stderr: expect.stringContaining("not confirmed"),
  });
  await ada.call("confirmAddress", { token: tokenIn((await admin("confirm-link", ADA)).stdout) });
  const token = tokenIn((await admin("reset-link", ADA)).stdout);
  expect(await call("getReset", { token })).toEqual({ email: ADA, confirmed: true });
});

it.each([
  [["key", "ada"], "not an email address"],
  [["plan", ADA, "gold"], "free, pro"],
])("refuses %j before it opens a database", async (args, cause) => {
  expect(await runCli(["admin", ...args])).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(cause) });
});
