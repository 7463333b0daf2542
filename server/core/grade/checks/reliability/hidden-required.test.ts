import { expect, test } from "vitest";
import { contractWith, gradeApi, json } from "@/e2e/fixtures/site";

const city = { name: "city", in: "query", required: true, example: "Holm", schema: { type: "string" } };
const day = { name: "day", in: "query", schema: { type: "string" } };

test.each([
  ["an optional parameter is demanded", [city, day], "day is required", "fail"],
  ["an undocumented one is demanded", [city], "Missing parameter: units.", "fail"],
  ["a call with no parameters at all is refused", [], "Bad request.", "fail"],
  [
    "a key that is declared as a required header is demanded",
    [{ name: "authorization", in: "header", required: true }],
    "authorization is required",
    "inconclusive",
  ],
  ["our example is refused", [city, day], "Unknown city.", "inconclusive"],
  ["our example is refused in other words", [city], "A valid city is required.", "inconclusive"],
])("%s", async (_name, parameters, error, expected) => {
  const { verdict, caps } = await gradeApi(contractWith({ "/weather": { parameters } }), {
    "/weather": json({ error }, 400),
  });
  expect([verdict("hidden-required"), caps]).toEqual([expected, []]);
});
