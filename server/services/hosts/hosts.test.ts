import { expect, test } from "vitest";
import { notesContract } from "@/e2e/fixtures/counted-api";
import { monitoring, refusal } from "@/e2e/support/monitors";
import { site } from "@/e2e/support/transport";
import { currentGrade } from "../grade/host-grades";
import { awaitPublicGrade } from "../grade/public-runs";
import { runPermissions } from "../monitors/run-permissions";
import { recheckHosts } from "./recheck";

const HOUR = 3600;
const writer = { name: "a", url: "https://api.example.test:8443/orders", method: "POST" };
const unproved = refusal("forbidden", /prove api\.example\.test on/);

async function provedByDns() {
  const workspace = await monitoring();
  const { id: hostId, proof } = await workspace.call("addHost", { host: "API.example.test." });
  workspace.dns.text[proof.recordName] = [["other"], [proof.text.slice(0, 9), proof.text.slice(9)]];
  expect(await workspace.call("proveHost", { hostId })).toMatchObject({ proved: true, provedBy: "dns" });
  return workspace;
}

/** A loopback host that the workspace has added, and that serves whatever a test puts in `files`. */
async function addedSite() {
  const workspace = await monitoring();
  const files = {};
  const api = await site(({ url }, response) => (files[url] ?? (() => response.writeHead(404).end()))(response));
  const { id: hostId, proof } = await workspace.call("addHost", { host: api.host });
  return { ...workspace, api, files, hostId, proof };
}

test("only the workspace that proved a host may write to it, and only to it", async () => {
  const { call, instance } = await provedByDns();
  await call("createMonitor", writer);
  await expect(call("createMonitor", { ...writer, name: "b", url: "v2.api.example.test" })).rejects.toThrow(/prove v2/);

  const other = await instance.workspace();
  const { id: hostId } = await other.call("addHost", { host: "api.example.test" });
  expect(await other.call("proveHost", { hostId })).toMatchObject({
    proved: false,
    failure: expect.stringContaining("_assay.api.example.test has no TXT record with this text."),
  });
  const disguised = { ...writer, method: "GET", headers: { "X-HTTP-Method-Override": "DELETE" } };
  for (const monitor of [writer, disguised])
    for (const name of ["createMonitor", "tryMonitor"])
      await expect(other.call(name, monitor)).rejects.toMatchObject(unproved);
  await expect(other.call("updateHost", { hostId, unlisted: true })).rejects.toMatchObject({ code: "forbidden" });
});

test("a host that the operator allowed needs no proof", async () => {
  const { call } = await monitoring();
  const api = await site();
  await call("tryMonitor", { url: api.host, method: "DELETE" });
  expect(api.requests.map(({ method }) => method)).toEqual(["DELETE"]);
});

test.each([
  ["is removed", (dns) => delete dns.text["_assay.api.example.test"], 24],
  ["cannot be looked up", (dns) => Object.assign(dns, { down: true }), 7 * 24],
])("a record that %s lapses, and runs stop writing", async (_how, spoil, hours) => {
  const { call, runtime, dns, wait } = await provedByDns();
  const { id } = await call("createMonitor", writer);
  const rows = await runtime.db.selectFrom("monitors").selectAll().execute();
  async function noWritesAfter(passed) {
    wait(passed * HOUR);
    await recheckHosts(runtime);
    return (await runPermissions(runtime, rows)).get(id).noWrites;
  }
  spoil(dns);
  // However long nothing was looked at, the time counts from the first miss.
  expect([await noWritesAfter(1000), await noWritesAfter(hours - 1)]).toEqual([undefined, undefined]);
  expect(await noWritesAfter(1)).toMatch(/prove api\.example\.test/);
  await call("updateMonitor", { monitorId: id, paused: true });
  await expect(call("updateMonitor", { monitorId: id, paused: false })).rejects.toMatchObject(unproved);
});

test("a file proves its host, unless it is served from another", async () => {
  const { call, files, hostId, proof } = await addedSite();
  const elsewhere = await site((_request, response) => response.end(proof.text));
  files[proof.filePath] = (response) => response.writeHead(302, { location: elsewhere.url }).end();
  expect((await call("proveHost", { hostId })).failure).toMatch(/redirects to another origin/);
  expect(elsewhere.sockets).toEqual([]);
  files[proof.filePath] = (response) => response.end(`\uFEFF${proof.text}\r\nassay-verification=another\r\n`);
  expect(await call("proveHost", { hostId })).toMatchObject({ proved: true, provedBy: "file", failure: null });
});

test("an owner names the public page's contract, and unlists the page until the proof is given up", async () => {
  const { call, api, files, hostId, proof, instance, runtime } = await addedSite();
  files[proof.filePath] = (response) => response.end(proof.text);
  files["/out/of/the/way"] = (response) => response.end(JSON.stringify(notesContract()));
  await call("proveHost", { hostId });
  await call("updateHost", { hostId, contractUrl: `${api.url}/out/of/the/way` });
  await awaitPublicGrade(instance.context, api.host);
  const report = () => instance.call("getHostReport", { host: api.host });
  const { notices } = (await report()).result;
  expect(notices).toContainEqual(expect.stringContaining("named by the host's owner"));
  expect(notices.join()).not.toContain("whoever asked");

  expect(await call("updateHost", { hostId, unlisted: true })).toMatchObject({ contractUrl: expect.any(String) });
  const gone = refusal("not-found", /has unlisted/);
  const heard = api.requests.length;
  await expect(report()).rejects.toMatchObject(gone);
  await expect(awaitPublicGrade(instance.context, api.host)).rejects.toMatchObject(gone);
  await expect(instance.call("startGrade", { target: api.host, refresh: true })).rejects.toMatchObject(gone);
  expect(await currentGrade(runtime.db, api.host)).toBeUndefined();
  expect(api.requests).toHaveLength(heard);

  await call("deleteHost", { hostId });
  expect((await report()).host).toBe(api.host);
});
