import { expect, test } from "vitest";
import { notesApi, PASSWORD, TOKEN } from "@/e2e/fixtures/notes-api";
import { API_KEY, notesCollection, notesEnvironment } from "@/e2e/fixtures/notes-collection";
import { runDraft } from "@/e2e/support/suite";
import { draftYaml } from "../draft";
import { suiteFromPostman } from "./import";

const file = (value) => ({ name: "c.json", bytes: Buffer.from(JSON.stringify(value)) });
const one = (request, event = []) => suiteFromPostman(file({ item: [{ name: "a", request, event }] }), []);

test("a collection sends the same requests and gives the same verdicts, with no secret written down", async () => {
  const api = await notesApi();
  const draft = suiteFromPostman(file(notesCollection), [file(notesEnvironment(api.url))]);
  expect(draft.notes).toEqual(["Set these secrets in the environment before a run: PASSWORD, X_API_KEY."]);
  for (const secret of [PASSWORD, API_KEY]) expect(draftYaml(draft)).not.toContain(secret);

  const { requirements } = await runDraft(draft, undefined, { PASSWORD, X_API_KEY: API_KEY });
  expect(requirements.filter(({ id, verdict }) => (verdict === "pass") === id.startsWith("wrong"))).toEqual([]);
  expect(api.seen.slice(0, 4)).toMatchObject([
    { raw: `password=${PASSWORD}` },
    { raw: '{"title": "From home", "stars": 3}', headers: { authorization: `Bearer ${TOKEN}` } },
    { url: "/v1/notes/1" },
    { url: "/v1/echo/7?q=home", headers: { authorization: `Basic ${btoa(`ada:${PASSWORD}`)}` } },
  ]);
});

test.each([
  ["test", "pm.response.json().items.forEach((item) => pm.expect(item).to.be.ok);", 1],
  ["test", "if (pm.response.code === 200) pm.response.to.be.ok;", 1],
  ["test", 'pm.test("a", () => pm.expect(pm.response.json().method).to.not.eql("GET"));', 1],
  ["test", 'pm.test("a", () => pm.response.to.have.staus(200));', 1],
  ["test", 'pm.test("a", () => {', 1],
  ["prerequest", 'pm.environment.set("key", "hunter2-hunter2"); process.exit(1);', 0],
])("a %s script that is not understood is listed, and its step fails: %s", async (listen, exec, sent) => {
  const api = await notesApi();
  const draft = one(`${api.base}/echo`, [{ listen, script: { exec } }]);
  expect(draft.notes).toEqual([expect.stringMatching(/^"a" fails until it is settled/)]);
  expect(draftYaml(draft)).not.toContain("hunter2");
  expect([(await runDraft(draft)).passed, api.seen.length]).toEqual([false, sent]);
});

test.each([
  { url: "https://h.test/?api_key=hunter2" },
  { url: "https://ada:hunter2@h.test/" },
  { header: [{ key: "Authorization", value: "Bearer hunter2" }] },
  {
    auth: {
      type: "apikey",
      apikey: [
        { key: "key", value: "k" },
        { key: "value", value: "hunter2" },
      ],
    },
  },
  { body: { mode: "raw", raw: '{"user":{"password":"hunter2"}}' } },
  { body: { mode: "raw", raw: '{"n": {{n}}, "client_secret": "hunter2"}' } },
  { body: { mode: "formdata", formdata: [{ key: "token", value: "hunter2" }] } },
])("a secret is never copied from %j", (request) => {
  const draft = one({ method: "POST", url: "https://h.test/", ...request });
  expect(draftYaml(draft) + draft.notes).not.toContain("hunter2");
});

test("what is not a collection, or is an empty one, is refused", () => {
  expect(() => suiteFromPostman(file({ openapi: "3.1.0" }), [])).toThrow(/not a Postman collection/);
  expect(() => suiteFromPostman(file({ item: [{ item: [] }] }), [])).toThrow(/no requests/);
});
