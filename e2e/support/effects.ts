import { expect, onTestFinished } from "vitest";
import { draftReceipt, receiptText } from "@/server/core/attest";
import { effectKind } from "@/server/core/effect/kind";
import { observeEffect } from "@/server/core/effect/observe";
import { localStamp } from "@/server/core/local-stamp";
import { rejudge } from "@/server/core/rejudge";
import { GITHUB_TOKEN, startGitHubIssues } from "../fixtures/github-issues";
import { openRun } from "./transport";

export const MARKER = `assay-${"0a".repeat(16)}-effect`;

export async function gitHubForTest(options = {}) {
  const github = await startGitHubIssues(options);
  onTestFinished(() => void github.close());
  return github;
}

/** Observes and judges on a transport of its own, and holds every result to what is true of all of them. */
export async function scanned(source, expected = {}, token = GITHUB_TOKEN) {
  const now = Date.now();
  const input = {
    ...{ target: source.url, contractId: "c", verificationId: "v", correlationKey: "k", marker: MARKER },
    ...{ source, expected, repository: source.repositories?.[0] ?? null },
    markerIssuedAt: new Date(now - 60_000).toISOString(),
    observedAt: new Date(now).toISOString(),
  };
  const { transport } = openRun({ allow: ["127.0.0.1"] });
  const evidence = await observeEffect(input, transport, { authorization: `Bearer ${token}` });
  const result = effectKind.judge(input, evidence);
  const run = { kind: effectKind.name, judge: effectKind.version, input, result, evidence };
  const { replay } = await rejudge(JSON.parse(receiptText(draftReceipt(run, localStamp()), null)));
  expect(replay.holds, replay.detail).toBe(true);
  expect(result.recovery).toMatch(/^Do not write again\./);
  expect(evidence.exchanges.filter(({ request }) => request.method !== "GET")).toEqual([]);
  return { ...result, is: `${result.verdict} ${result.reason}` };
}
