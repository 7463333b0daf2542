import { expect, test } from "vitest";
import { verdictsOf } from "@/e2e/fixtures/break-contract";
import { operationIds } from "./operation-ids";

const after = verdictsOf(operationIds, "GET /trees");

test.each([
  ["no id", (it) => delete it.operationId, "no `operationId`"],
  [
    "a blank id",
    (it) => {
      it.operationId = " ";
    },
    "no `operationId`",
  ],
  [
    "a shared id",
    (it) => {
      it.operationId = "getTree";
    },
    "also that of GET /trees/{treeId}",
  ],
])("%s", (_, change, expected) => {
  expect(after(change)).toContain(expected);
});
