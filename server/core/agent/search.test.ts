import { expect, test } from "vitest";
import { contractWith } from "@/e2e/fixtures/site";
import { search } from "./search";

const contract = contractWith({
  "/repos/{owner}/issues": { summary: "List repository issues", tags: ["Issues"] },
  "/repos/{owner}/issues/{number}/comments": { summary: "List the comments on an issue", tags: ["Issues"] },
  "/events": { summary: "List events", description: "Such as an issue being opened.", tags: ["Activity"] },
});
const find = async (order) =>
  search({ document: { name: "a", bytes: Buffer.from(JSON.stringify(contract)) }, limit: 10, ...order }, []);
const paths = async (order) => (await find(order)).operations.map(({ path }) => path);

test("a name beats prose, the plainer name comes first, and number does not matter", async () => {
  expect(await paths({ query: "list the Issue" })).toEqual([
    "/repos/{owner}/issues",
    "/repos/{owner}/issues/{number}/comments",
    "/events",
  ]);
});

test("every word, the tag and the path must match", async () => {
  expect(await paths({ query: "issue comment" })).toEqual(["/repos/{owner}/issues/{number}/comments"]);
  expect(await paths({ query: "issue", tag: "activity" })).toEqual(["/events"]);
  expect(await find({ path: "/REPOS", limit: 1 })).toMatchObject({ total: 2, operations: { length: 1 } });
});

test("with no match, the tags are offered", async () => {
  expect(await find({ query: "invoice" })).toMatchObject({ total: 0, tags: ["Activity", "Issues"] });
});
