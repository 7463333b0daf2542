import { expect, it } from "vitest";
import { accountsInstance, allRows } from "@/e2e/support/accounts";
import { furnishedWorkspace, MARK } from "@/e2e/support/furnished-workspace";
import { sweep } from "../sweep";

it("exports what a person owns with no secret, and deletes what only they own", async () => {
  const instance = await accountsInstance();
  const { runtime, person, invite } = instance;
  const bystander = await person();
  const { owner, member, leaver, password, secrets, ids } = await furnishedWorkspace(instance);
  await owner.call("acceptInvitation", { token: await invite(bystander, owner.email, "owner") });
  const monitors = Array.from({ length: 1001 }, (_, n) => ({
    name: `m${n}`,
    url: "http://127.0.0.1:9/",
    paused: true,
  }));
  await owner.call("switchWorkspace", ids);
  await owner.call("applyMonitors", { monitors });

  const exported = await owner.call("exportAccount");
  const counts = Object.entries(exported.workspaces[0]).filter(([, items]) => Array.isArray(items));
  expect(Object.fromEntries(counts.map(([part, items]) => [part, items.length]))).toEqual({
    members: 3,
    invitations: 2,
    keys: 3,
    monitors: 1003,
    incidents: 1,
    channels: 2,
    statusPages: 1,
    credentials: 1,
    hosts: 1,
    connections: 1,
    contracts: 1,
    privateProviders: 1,
    receipts: 2,
    suites: 1,
  });
  expect(exported.workspaces[1]).toMatchObject({ id: bystander.workspaceId, monitors: [] });
  expect(secrets.filter((secret) => JSON.stringify(exported).includes(secret))).toEqual([]);
  expect((await member.call("exportAccount")).workspaces[1]).toEqual({
    id: ids.workspaceId,
    name: MARK,
    plan: "pro",
    role: "member",
  });

  await expect(owner.call("deleteAccount", { email: owner.email, password: "wrong" })).rejects.toThrow("password");
  await owner.call("deleteAccount", { email: owner.email, password });
  for (const { actor, workspaceId } of [member, leaver]) expect(await actor()).toMatchObject({ workspaceId });
  expect(await bystander.call("listMembers")).toHaveLength(1);
  await sweep(runtime);
  const { rate_limits: _lapsing, ...tables } = await allRows(runtime);
  const trace = new RegExp([MARK, owner.email, ...Object.values(ids)].join("|"));
  expect(Object.keys(tables).filter((name) => tables[name].some((row) => trace.test(row)))).toEqual([]);
});
