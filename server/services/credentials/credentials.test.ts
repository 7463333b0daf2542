import { gunzipSync } from "node:zlib";
import { sql } from "kysely";
import { expect, test } from "vitest";
import { monitoring, refusal } from "@/e2e/support/monitors";
import { site } from "@/e2e/support/transport";
import { runSlots } from "../monitor-runs/run-slots";

const SECRET = "s3cr3t/Value+0123456789";
const origin = "https://api.example.test";
const bearer = { name: "key", origin, type: "bearer", secret: SECRET };

/** Every value in the database as text, uncompressed. */
async function everythingStored({ db }) {
  const { rows: tables } = await sql`select tablename from pg_tables where schemaname = 'public'`.execute(db);
  const rows = await Promise.all(tables.map(({ tablename }) => db.selectFrom(tablename).selectAll().execute()));
  const plain = (bytes) => (bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzipSync(bytes) : bytes).toString();
  const values = rows.flat().flatMap(Object.values);
  return values.map((value) => (Buffer.isBuffer(value) ? plain(value) : JSON.stringify(value))).join("\n");
}

test.each([
  [{ type: "bearer", secret: `Bearer ${SECRET}` }, "authorization", `Bearer ${SECRET}`],
  [{ type: "header", header: "X-Partner" }, "x-partner", SECRET],
])(
  "%j reaches its API, and is in nothing that is kept or shown though the API repeats it",
  async (type, name, sent) => {
    const { call, runtime } = await monitoring();
    const api = await site(({ headers }, response) =>
      response
        .writeHead(200, { "content-type": "application/json", "x-echo": encodeURIComponent(headers[name]) })
        .end(JSON.stringify({ seen: headers[name], [headers[name]]: true })),
    );
    const stored = await call("createCredential", { ...bearer, origin: api.host, ...type });
    const request = { url: api.url, credential: "key", expect: { paths: [{ path: "seen", equals: "other" }] } };
    const tried = await call("tryMonitor", request);
    const monitors = [
      await call("createMonitor", { name: "request", ...request }),
      await call("createMonitor", { name: "grade", grade: api.host, credential: "key" }),
    ];
    await runSlots(
      runtime,
      monitors.map(({ id }) => id),
    );

    expect(api.requests[0].headers[name]).toBe(sent);
    const listed = await call("listMonitors");
    expect(listed.items.map(({ lastRun }) => lastRun?.receiptId)).toEqual([expect.any(String), expect.any(String)]);
    expect(listed.items[1].lastRun.summary).toContain(`[secret:${name}]`);
    const shown = JSON.stringify([stored, tried, listed, await call("listCredentials")]);
    const kept = await everythingStored(runtime);
    expect(kept).toContain(`"seen":"[secret:${name}]"`);
    expect(shown + kept).not.toContain("s3cr3t");
  },
);

test("it goes to no other host, port or scheme, by any field", async () => {
  const { call } = await monitoring();
  await call("createCredential", bearer);
  const { id, url } = await call("createMonitor", { name: "a", url: "API.example.test./x", credential: "key" });
  expect(url).toBe("https://API.example.test./x");
  const elsewhere = refusal("forbidden", /stored for https:\/\/api.example.test, and is never sent to/);
  for (const other of ["https://thief.test", "http://api.example.test", `${origin}:8443`]) {
    await expect(call("updateMonitor", { monitorId: id, url: other })).rejects.toMatchObject(elsewhere);
    await expect(call("tryMonitor", { url: other, credential: "key" })).rejects.toMatchObject(elsewhere);
    const grade = { name: "b", grade: origin, baseUrl: other, credential: "key" };
    await expect(call("createMonitor", grade)).rejects.toMatchObject(elsewhere);
  }
  await expect(call("updateMonitor", { monitorId: id, headers: { Host: "thief.test" } })).rejects.toThrow(
    /another host/,
  );
  await call("createMonitor", { name: "b", grade: origin, spec: "https://docs.test/api.json", credential: "key" });
});

test("another workspace cannot name it, and one in use can be rotated but not moved or deleted", async () => {
  const { call, instance } = await monitoring();
  const { id: credentialId } = await call("createCredential", bearer);
  const monitor = { name: "Orders", url: origin, credential: "key" };
  await expect((await instance.workspace()).call("createMonitor", monitor)).rejects.toThrow(/no credential named/);
  const { id: monitorId } = await call("createMonitor", monitor);

  const { name: _name, ...again } = { ...bearer, credentialId };
  const inUse = refusal("conflict", /used by "Orders"/);
  expect(await call("replaceCredential", { ...again, secret: "an0ther-secret" })).toMatchObject({ monitors: 1 });
  await expect(call("replaceCredential", { ...again, secret: undefined })).rejects.toThrow(/at secret/);
  await expect(call("replaceCredential", { ...again, origin: "thief.test" })).rejects.toMatchObject(inUse);
  await expect(call("deleteCredential", { credentialId })).rejects.toMatchObject(inUse);
  await call("updateMonitor", { monitorId, credential: null });
  await call("deleteCredential", { credentialId });
  expect((await call("listCredentials")).items).toEqual([]);
});

test("one that could not be sent or kept out of evidence is refused, without being repeated", async () => {
  const { call } = await monitoring();
  for (const [change, cause] of [
    [{ secret: "abc" }, /too short or too ordinary/],
    [{ type: "header", header: "X-Tenant" }, /too short or too ordinary/],
    [{ type: "header", header: "Host" }, /describes the connection/],
    [{ type: "header" }, /needs header/],
    [{ clientId: "a" }, /has no clientId/],
    [{ secret: `${SECRET}\nX: 1` }, /line break/],
  ]) {
    const { message } = await call("createCredential", { ...bearer, ...change }).catch((error) => error);
    expect(message).toMatch(cause);
    expect(message).not.toContain("s3cr3t");
  }
});

test("an expectation cannot read it out of an echo", async () => {
  const { call } = await monitoring();
  const api = await site(({ headers }, response) =>
    response.writeHead(200, { "x-echo": headers.authorization }).end(JSON.stringify({ seen: headers.authorization })),
  );
  await call("createCredential", { ...bearer, origin: api.host });
  for (const guess of [{ paths: [{ path: "seen", matches: "s3c" }] }, { headers: { "x-echo": { matches: "s3c" } } }]) {
    expect((await call("tryMonitor", { url: api.url, credential: "key", expect: guess })).reading.status).toBe("down");
  }
});
