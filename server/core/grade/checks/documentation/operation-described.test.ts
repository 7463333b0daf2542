import { expect, test } from "vitest";
import { BROKEN, verdictsOf } from "@/e2e/fixtures/break-contract";
import { operationDescribed } from "./operation-described";

const after = verdictsOf(operationDescribed, "GET /trees");

test.each([
  ["no text", (it) => delete it.summary, "no summary and no description"],
  [
    "TODO: write this later",
    (it) => {
      it.summary = "TODO: write this later";
    },
    "is a placeholder",
  ],
  [
    "string",
    (it) => {
      it.summary = "string";
    },
    "is a placeholder",
  ],
  [
    "No description provided",
    (it) => {
      it.summary = "No description provided";
    },
    "is a placeholder",
  ],
  [
    "Lorem ipsum dolor sit amet",
    (it) => {
      it.summary = "Lorem ipsum dolor sit amet";
    },
    "is a placeholder",
  ],
  [
    "...",
    (it) => {
      it.summary = "...";
    },
    "is a placeholder",
  ],
  [
    "listTrees",
    (it) => {
      it.summary = "listTrees";
    },
    "only restates its name",
  ],
  [
    "List all trees.",
    (it) => {
      it.summary = "List all trees.";
    },
    "only restates its name",
  ],
  [
    "GET /trees",
    (it) => {
      it.summary = "GET /trees";
    },
    "only restates its name",
  ],
  [
    "果樹の一覧を返します",
    (it) => {
      it.summary = "果樹の一覧を返します";
    },
    "pass",
  ],
  [
    "Liefert alle Bäume",
    (it) => {
      it.summary = "Liefert alle Bäume";
    },
    "pass",
  ],
  [
    "Todo el huerto, árbol por árbol",
    (it) => {
      it.summary = "Todo el huerto, árbol por árbol";
    },
    "pass",
  ],
  [
    "a summary that the id repeats",
    (it) => Object.assign(it, { operationId: "surveyOrchard", summary: "Survey Orchard" }),
    "pass",
  ],
  [
    "a description beside a bare summary",
    (it) => Object.assign(it, { summary: "Trees", description: "Oldest first." }),
    "pass",
  ],
  [
    "an operation behind a broken reference",
    (_, document) => {
      document.paths["/trees"].get = BROKEN;
    },
    "inconclusive",
  ],
])("%s", (_, change, expected) => {
  expect(after(change)).toContain(expected);
});
