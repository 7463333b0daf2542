import { expect, test } from "vitest";
import { BROKEN, jsonBody, objectWith, verdictsOf } from "@/e2e/fixtures/break-contract";
import { errorShape } from "./error-shape";

const after = verdictsOf(errorShape, "GET /trees");

test.each([
  [
    "other properties",
    (it) => {
      it.responses[404] = jsonBody(objectWith({ oops: {} }));
    },
    "The 404 response is an object with `oops`",
  ],
  [
    "a bare string",
    (it) => {
      it.responses[404] = jsonBody({ type: "string" });
    },
    "is a string",
  ],
  [
    "the usual error extended",
    (it) => {
      it.responses[404] = jsonBody(objectWith({ title: {}, fields: {} }));
    },
    "pass",
  ],
  [
    "an OAuth error",
    (it) => {
      it.responses[404] = jsonBody(objectWith({ error: {}, error_description: {} }));
    },
    "pass",
  ],
  [
    "a broken schema",
    (it) => {
      it.responses[404] = jsonBody(BROKEN);
    },
    "pass",
  ],
])("%s", (_, change, expected) => {
  expect(after(change)).toContain(expected);
});
