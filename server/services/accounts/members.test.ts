import { expect, it } from "vitest";
import { accountsInstance, allRows, tokenIn } from "@/e2e/support/accounts";
import { authenticateKey } from "./api-keys";

it("admits by the link and the address together, once, within a week", async () => {
  const { person, invite, call, passMinutes } = await accountsInstance();
  const [owner, guest, other] = [await person(), await person(), await person()];
  const replaced = await invite(owner, guest.email, "owner");
  const token = await invite(owner, guest.email);
  expect(await call("getInvitation", { token: replaced })).toBeNull();
  expect((await guest.call("getAccount")).workspaces).toHaveLength(1);
  await expect(other.call("acceptInvitation", { token })).rejects.toMatchObject({ code: "forbidden" });
  await guest.call("acceptInvitation", { token });
  expect(await guest.actor()).toMatchObject({ workspaceId: owner.workspaceId, role: "member" });
  await expect(guest.call("acceptInvitation", { token })).rejects.toMatchObject({ code: "not-found" });
  await expect(invite(owner, guest.email)).rejects.toMatchObject({ code: "conflict" });
  await guest.call("switchWorkspace", { workspaceId: guest.workspaceId });
  expect(await guest.actor()).toMatchObject({ workspaceId: guest.workspaceId, role: "owner" });

  const late = await invite(owner, other.email);
  passMinutes(7 * 24 * 60);
  await expect(other.call("acceptInvitation", { token: late })).rejects.toMatchObject({ code: "not-found" });
});

it("mails an invitation only in a confirmed name, and else gives the link, which confirms nothing", async () => {
  const { person, signUp, mailbox, smtp } = await accountsInstance({ mail: true });
  const [owner, stranger] = [await person(), await signUp("ada@example.com", "a long password")];
  await mailbox();
  const invitation = { email: "grace@example.com", role: "member" };
  expect(await owner.call("inviteMember", invitation)).toEqual({ link: null });
  expect((await stranger.call("inviteMember", invitation)).link).toContain("/invite/");
  expect((await mailbox()).filter(({ to }) => to === invitation.email)).toHaveLength(1);
  smtp.refusal.code = 550;
  const { link } = await owner.call("inviteMember", { email: "ada@example.com", role: "member" });
  await stranger.call("acceptInvitation", { token: tokenIn(link) });
  expect((await stranger.call("getAccount")).confirmed).toBe(false);
});

it("leaves someone who is removed no way back in", async () => {
  const { person, join, invite, call, runtime } = await accountsInstance();
  const owner = await person();
  const leaver = await join(owner, "owner");
  const { key } = await leaver.call("createKey", { name: "mine", scope: "full" });
  const token = await invite(leaver, "second-self@example.com");
  await owner.call("removeMember", { userId: leaver.userId });
  expect(await leaver.actor()).toMatchObject({ workspaceId: leaver.workspaceId });
  expect(await authenticateKey(runtime, `Bearer ${key}`)).toBeUndefined();
  expect(await call("getInvitation", { token })).toBeNull();
  await expect(leaver.call("switchWorkspace", { workspaceId: owner.workspaceId })).rejects.toThrow("not a member");
});

it("gives someone who leaves their last workspace one new one", async () => {
  const { person, join } = await accountsInstance();
  const founder = await person();
  await join(founder, "owner");
  await founder.call("leaveWorkspace", { workspaceId: founder.workspaceId });
  await Promise.all([founder.actor(), founder.actor(), founder.actor()]);
  const { workspaces } = await founder.call("getAccount");
  expect(workspaces).toMatchObject([{ role: "owner", id: expect.not.stringContaining(founder.workspaceId) }]);
});

it("never loses the last owner, even when two act at once", async () => {
  const { person, join, callAs, runtime } = await accountsInstance();
  const steps = [
    (self) => ["leaveWorkspace", { workspaceId: self.workspaceId }],
    (self) => ["setMemberRole", { userId: self.userId, role: "member" }],
    (_self, other) => ["removeMember", { userId: other.userId }],
  ];
  for (const step of steps) {
    const founder = await person();
    const [a, b] = [await founder.actor(), await (await join(founder, "owner")).actor()];
    await Promise.allSettled([callAs(a, ...step(a, b)), callAs(b, ...step(b, a))]);
    const members = runtime.db.selectFrom("members").selectAll().where("workspace_id", "=", a.workspaceId);
    expect(await members.where("role", "=", "owner").execute()).toHaveLength(1);
  }
});

it("keeps only a key's hash, notes its use now and then, and lets its maker or an owner revoke it", async () => {
  const { person, join, runtime, passMinutes } = await accountsInstance();
  const owner = await person();
  const member = await join(owner);
  const { id, key } = await owner.call("createKey", { name: "CI", scope: "read" });
  expect(JSON.stringify(await allRows(runtime))).not.toContain(key.slice(10, 40));
  const use = async () => {
    expect(await authenticateKey(runtime, `bearer ${key}`)).toMatchObject({
      workspaceId: owner.workspaceId,
      scope: "read",
    });
    return (await owner.call("listKeys"))[0].usedAt;
  };
  const first = await use();
  passMinutes(4);
  expect(await use()).toBe(first);
  passMinutes(2);
  expect(await use()).toBe(runtime.now().toISOString());

  await expect(member.call("revokeKey", { keyId: id })).rejects.toMatchObject({ code: "forbidden" });
  await member.call("revokeKey", { keyId: (await member.call("createKey", { name: "own", scope: "full" })).id });
  await owner.call("revokeKey", { keyId: id });
  expect(await authenticateKey(runtime, `Bearer ${key}`)).toBeUndefined();
  expect(await owner.call("listKeys")).toEqual([]);
});
