import { expect, test } from "vitest";
import { BROKEN, jsonBody, verdictsOf } from "@/e2e/fixtures/break-contract";
import { requestSchema } from "./request-schema";

const after = verdictsOf(requestSchema, "POST /trees");

test.each([
  [
    "no schema",
    (it) => {
      it.requestBody = jsonBody(undefined);
    },
    "no schema for application/json",
  ],
  [
    "an empty schema",
    (it) => {
      it.requestBody = jsonBody({});
    },
    "gives no type",
  ],
  [
    "a value meant to be anything",
    (it) => {
      it.requestBody = jsonBody({ description: "Any JSON value." });
    },
    "pass",
  ],
  [
    "an upload",
    (it) => {
      it.requestBody.content = { "application/octet-stream": {} };
    },
    "pass",
  ],
  [
    "an empty optional body",
    (it) => {
      it.requestBody = { content: {} };
    },
    "not-applicable",
  ],
  [
    "a broken body",
    (it) => {
      it.requestBody = BROKEN;
    },
    "inconclusive",
  ],
])("%s", (_, change, expected) => {
  expect(after(change)).toContain(expected);
});
