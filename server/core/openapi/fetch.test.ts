import { mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { openRun, site } from "@/e2e/support/transport";
import { Evidence } from "../evidence";
import { fetchDocument, MAX_DOCUMENT_BYTES } from "./fetch";
import { MAX_REMOTE_FILES } from "./limits";
import { readContract } from "./read";

const referringTo = (...references) =>
  JSON.stringify({ openapi: "3.1.0", components: { schemas: { A: { allOf: references.map(($ref) => ({ $ref })) } } } });

function folderOf(files) {
  const folder = mkdtempSync(join(tmpdir(), "assay-documents-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

/** A text is served as it is, and a number as a status. */
const siteOf = (files) =>
  site((request, response) => {
    const file = files[request.url] ?? 404;
    if (typeof file === "function") file(response);
    else if (typeof file === "number") response.writeHead(file).end();
    else response.end(file);
  });

/** Fetches, then reads from a copy of the evidence, as a replay would. */
async function brokenAfterFetching(source, { allow = [], offline } = {}) {
  const { transport, evidence } = openRun({ allow });
  const root = await fetchDocument(source, { id: "contract", send: transport.open({ evidence }), evidence, offline });
  const copy = new Evidence(structuredClone(evidence.exchanges), structuredClone(evidence.bodies));
  return readContract(copy, root)
    .brokenReferences()
    .map(({ cause, reference }) => `${cause} ${reference}`);
}

test("a local document reads its neighbours, through cycles and further references", async () => {
  const folder = folderOf({
    "api.json": referringTo("a b.yaml#/A/items", "absent.yaml", "bad.yaml"),
    "a b.yaml": "A: { $ref: b.yaml }",
    "b.yaml": "items: { not: { $ref: 'a%20b.yaml#/A' }, example: { $ref: data.yaml } }",
    "bad.yaml": "a: [",
  });
  expect(await brokenAfterFetching({ path: join(folder, "api.json") })).toEqual([
    "missing absent.yaml",
    "missing bad.yaml",
  ]);
});

test("a fetched document's references resolve against where it was redirected to, each file once", async () => {
  const { url, host, requests } = await siteOf({
    "/api": (response) => response.writeHead(302, { location: "/v1/api" }).end(),
    "/v1/api": referringTo("a#/A", "a#/B", "gone", "busy", "page"),
    "/v1/a": "A: {}\nB: {}",
    "/v1/busy": 500,
    "/v1/page": "<html>Sign in</html>",
  });
  expect(await brokenAfterFetching({ url: `${url}/api` }, { allow: [host] })).toEqual([
    "missing gone",
    "unread busy",
    "unread page",
  ]);
  expect(requests.filter((request) => request.url === "/v1/a")).toHaveLength(1);
});

test("only a local document reads local files", async () => {
  const local = pathToFileURL(join(folderOf({ "a.json": "{}" }), "a.json")).href;
  const { url, host } = await siteOf({ "/api": referringTo(local), "/part": JSON.stringify({ $ref: local }) });
  const options = { allow: [host] };
  expect(await brokenAfterFetching({ url: `${url}/api` }, options)).toEqual([`unread ${local}`]);

  const bytes = Buffer.from(referringTo(local, "a.json"));
  expect(await brokenAfterFetching({ name: local, bytes })).toEqual([`unread ${local}`, "unread a.json"]);

  const path = join(folderOf({ "api.json": referringTo(local, `${url}/part`) }), "api.json");
  expect(await brokenAfterFetching({ path }, options)).toEqual([`unread ${local}`]);
});

test("offline, or to an address that is not allowed, nothing is sent", async () => {
  const { url, host, sockets } = await siteOf({ "/a": "{}" });
  const source = { name: "standard input", bytes: Buffer.from(referringTo(`${url}/a`)) };
  expect(await brokenAfterFetching(source, { allow: [host], offline: true })).toEqual([`unread ${url}/a`]);
  expect(await brokenAfterFetching(source)).toEqual([`unread ${url}/a`]);
  expect(sockets).toEqual([]);
});

test("files that refer on without end stop at the budget", async () => {
  const { url, host, requests } = await site((request, response) =>
    response.end(request.url === "/api" ? referringTo("1") : JSON.stringify({ items: { $ref: `${requests.length}` } })),
  );
  expect(await brokenAfterFetching({ url: `${url}/api` }, { allow: [host] })).toEqual([
    `unread ${MAX_REMOTE_FILES + 1}`,
  ]);
});

test("a root that cannot be had is a problem that names the cause", async () => {
  const folder = folderOf({ "large.json": "" });
  truncateSync(join(folder, "large.json"), MAX_DOCUMENT_BYTES + 1);
  const { url, host } = await siteOf({
    "/busy": 500,
    "/cut": (response) =>
      response.writeHead(200, { "content-length": 999 }).write("openapi: 3.1.0\n", () => response.destroy()),
  });
  const cases = [
    [{ path: join(folder, "absent.json") }, "bad-input", /no such file/],
    [{ path: folder }, "bad-input", /is a folder/],
    [{ path: join(folder, "large.json") }, "too-large", /64 MB/],
    [{ url: `${url}/absent` }, "not-a-contract", /HTTP 404/],
    [{ url: `${url}/busy` }, "unreachable", /HTTP 500/],
    [{ url: `${url}/cut` }, "unreachable", /broke off/],
  ];
  for (const [source, code, message] of cases) {
    await expect(brokenAfterFetching(source, { allow: [host] })).rejects.toMatchObject({
      code,
      message: expect.stringMatching(message),
    });
  }
  await expect(brokenAfterFetching({ url })).rejects.toMatchObject({ code: "refused-address" });
});
