import { expect, test } from "vitest";
import { contractWith, gradeApi, html, json, text } from "@/e2e/fixtures/site";

const BOATS = contractWith({
  "/boats/{id}": { parameters: [{ name: "id", in: "path", required: true, schema: { type: "integer" } }] },
});

test.each([
  ["JSON", json({ error: "No such boat." }, 404), "pass"],
  ["XML", text("application/xml", "<error>No such boat.</error>", 404), "pass"],
  ["a page", html("Not found", 404), "fail"],
  ["an empty object", json({}, 404), "fail"],
  ["a crash", json({ error: "TypeError" }, 500), "fail"],
  ["a bare 401", text("text/plain", "", 401), "inconclusive"],
])("an unknown id answered with %s", async (_name, answer, expected) => {
  const fallback = ({ pathname }) => (pathname.startsWith("/boats/") ? answer : html("Not found", 404));
  const { verdict, caps } = await gradeApi(BOATS, {}, { fallback });
  expect([verdict("live-errors"), caps]).toEqual([expected, []]);
});

test("with no operation to get wrong, an unknown path under the API is judged, not one of the website", async () => {
  const fallback = ({ pathname }) =>
    pathname.startsWith("/api/") ? json({ error: "No such path." }, 404) : html("Lost?", 404);
  expect(
    (await gradeApi(contractWith({ "/api/ping": {} }), { "/api/ping": json({}) }, { fallback })).verdict("live-errors"),
  ).toBe("pass");
});
