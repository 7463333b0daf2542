import { expect, test } from "vitest";
import { BROKEN, verdictsOf } from "@/e2e/fixtures/break-contract";
import { errorSchema } from "./error-schema";

const after = verdictsOf(errorSchema, "GET /trees");

test.each([
  [
    "a 404 with no body",
    (it) => {
      it.responses[404] = { description: "No such tree." };
    },
    "The 404 response does not describe its body.",
  ],
  [
    "nothing but a bare 401",
    (it) => {
      it.responses = { 200: it.responses[200], "401": { description: "It failed." } };
    },
    "The 401 response",
  ],
  [
    "a bare 401 beside a typed error",
    (it) => {
      it.responses[401] = { description: "No key." };
    },
    "pass",
  ],
  [
    "no error at all",
    (it) => {
      it.responses = { 200: it.responses[200] };
    },
    "not-applicable",
  ],
  [
    "a broken response",
    (it) => {
      it.responses[404] = BROKEN;
    },
    "inconclusive",
  ],
])("%s", (_, change, expected) => {
  expect(after(change)).toContain(expected);
});
