import { expect, test } from "vitest";
import { BROKEN, verdictsOf } from "@/e2e/fixtures/break-contract";
import { specValid } from "./spec-valid";

const after = verdictsOf(specValid, "");

test.each([
  ["a missing version", (_, document) => delete document.info.version, "version"],
  [
    "an extension",
    (_, document) => {
      document.info["x-team"] = "orchard";
    },
    "pass",
  ],
  [
    "a broken reference, which is another check's",
    (_, document) => {
      document.components.schemas.Tree = BROKEN;
    },
    "pass",
  ],
])("%s", (_, change, expected) => {
  expect(after(change)).toContain(expected);
});
