import { expect, test } from "vitest";
import { BROKEN, verdictsOf } from "@/e2e/fixtures/break-contract";
import { errorResponses } from "./error-responses";

const after = verdictsOf(errorResponses, "GET /trees");

test.each([
  [
    "only a server error",
    (it) => {
      it.responses = { 200: it.responses[200], "500": { description: "It failed." } };
    },
    "only 200, 500",
  ],
  [
    "default",
    (it) => {
      it.responses = { 200: it.responses[200], default: { description: "It failed." } };
    },
    "pass",
  ],
  [
    "a range",
    (it) => {
      it.responses = { 200: it.responses[200], "4XX": { description: "It failed." } };
    },
    "pass",
  ],
  [
    "a range in lower case",
    (it) => {
      it.responses = { 200: it.responses[200], "4xx": { description: "It failed." } };
    },
    "pass",
  ],
  [
    "an error behind a broken reference",
    (it) => {
      it.responses = { 404: BROKEN };
    },
    "pass",
  ],
])("%s", (_, change, expected) => {
  expect(after(change)).toContain(expected);
});
