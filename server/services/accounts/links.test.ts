import { expect, it } from "vitest";
import { accountsInstance, allRows } from "@/e2e/support/accounts";
import { authenticateKey } from "./api-keys";

const ADA = "ada@example.com";
const password = "a brand new password";

it("confirms an address only for whoever has both the link and the account", async () => {
  const { signUp, person, lastToken, call, runtime } = await accountsInstance({ mail: true });
  const ada = await signUp(ADA, password);
  const token = await lastToken();
  expect(JSON.stringify(await allRows(runtime))).not.toContain(token);
  await expect(call("confirmAddress", { token })).rejects.toMatchObject({ code: "unauthenticated" });
  await expect((await person()).call("confirmAddress", { token })).rejects.toMatchObject({ code: "forbidden" });
  await expect(call("resetPassword", { token, password, mine: true })).rejects.toMatchObject({ code: "not-found" });
  await ada.call("confirmAddress", { token });
  expect((await ada.call("getAccount")).confirmed).toBe(true);
  await expect(ada.call("confirmAddress", { token })).rejects.toMatchObject({ code: "not-found" });
});

it("resets once, within the hour, and signs everyone out", async () => {
  const { person, call, lastToken, signIn, passMinutes } = await accountsInstance({ mail: true });
  const { email, actor } = await person();
  const ask = () => call("requestReset", { email }).then(lastToken);
  const stale = await ask();
  passMinutes(60);
  await expect(call("resetPassword", { token: stale, password })).rejects.toMatchObject({ code: "not-found" });

  const [spare, token] = [await ask(), await ask()];
  expect(await call("getReset", { token })).toEqual({ email, confirmed: true });
  const both = await Promise.allSettled([1, 2].map(() => call("resetPassword", { token, password, mine: false })));
  expect(both.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  expect(await call("getReset", { token: spare })).toBeNull();
  expect(await actor()).toBeUndefined();
  expect(await signIn(email, password)).toBeDefined();
});

it("answers alike for any address, even when mail fails, and fills no mailbox", async () => {
  const { person, call, mailbox, smtp } = await accountsInstance({ mail: true });
  const { email } = await person();
  smtp.refusal.code = 451;
  expect(await call("requestReset", { email })).toEqual({});
  expect(await mailbox()).toEqual([]);
  smtp.refusal.code = undefined;
  for (const address of ["nobody@example.com", email, email, email, email, email])
    expect(await call("requestReset", { email: address })).toEqual({});
  expect((await mailbox()).map(({ to }) => to)).toEqual([email, email, email]);
});

it("says what to do when the server sends no mail", async () => {
  const { call } = await accountsInstance();
  await expect(call("requestReset", { email: ADA })).rejects.toThrow("assay admin reset-link");
});

it.each([true, false])("keeps an unconfirmed account only if the address's owner made it: %s", async (mine) => {
  const { signUp, signIn, call, lastToken, mailbox, runtime } = await accountsInstance({ mail: true });
  const first = await signUp(ADA, "the first password");
  const { workspaceId } = await first.actor();
  const { key } = await first.call("createKey", { name: "left behind", scope: "full" });
  await mailbox();
  const token = await call("requestReset", { email: ADA }).then(lastToken);
  await expect(call("resetPassword", { token, password })).rejects.toThrow("whether you created it");
  await call("resetPassword", { token, password, mine });

  const { confirmed, workspaces } = await (await signIn(ADA, password)).call("getAccount");
  expect(confirmed).toBe(true);
  expect(workspaces.map(({ id }) => id === workspaceId)).toEqual([mine]);
  expect(Boolean(await authenticateKey(runtime, `Bearer ${key}`))).toBe(mine);
  expect(await first.actor()).toBeUndefined();
});
