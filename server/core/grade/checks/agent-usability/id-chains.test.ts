import { expect, test } from "vitest";
import { outcomesOf } from "@/e2e/fixtures/judge";
import { idChains } from "./id-chains";

function outcomeFor(path, parameters = []) {
  const paths = { [path]: { get: { parameters, responses: { 204: { description: "It exists." } } } } };
  return outcomesOf(idChains, { openapi: "3.0.3", info: { title: "Mill", version: "1" }, paths })[`GET ${path}`];
}

test.each([
  "/sacks/{sackId}",
  "/repos/{owner}/{repo}/reviews/{reviewId}",
  "/orgs/{org_id}/projects/{id}/sacks/{sack_id}",
  "/Accounts/{AccountSid}/Sacks/{Sid}.json",
  "/tenants/{tenantId}/regions/{region}/mills/{millName}",
  "/subscriptions/{subscriptionId}/resourceGroups/{resourceGroupName}/providers/Mills/mills/{millName}",
  "/mills/{millId}/output/{year}/{month}",
])("%s needs at most one id", (path) => {
  expect(outcomeFor(path).verdict).toBe("pass");
});

test.each([
  ["/mills/{millId}/sacks/{sackId}", "`millId` and `sackId`"],
  ["/mills/{millid}/sacks/{sackid}", "`millid` and `sackid`"],
  ["/customers/{customer}/sources/{id}", "`customer` and `id`"],
  ["/subscriptions/{subscriptionId}/items/{itemId}", "`subscriptionId` and `itemId`"],
  ["/repos/{owner}/{repo}/pulls/{pull_number}/reviews/{review_id}", "`pull_number` and `review_id`"],
])("%s needs a chain", (path, ids) => {
  expect(outcomeFor(path).faults[0].message).toContain(ids);
});

test("a value that the contract lists needs no call", () => {
  const grain = { name: "grainId", in: "path", required: true, schema: { enum: ["rye", "oat"] } };
  expect(outcomeFor("/grains/{grainId}/sacks/{sackId}", [grain]).verdict).toBe("pass");
});
