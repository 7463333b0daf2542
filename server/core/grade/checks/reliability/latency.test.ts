import { expect, test } from "vitest";
import { gradeOrchard } from "@/e2e/fixtures/site";
import { Evidence } from "../../../evidence";
import { judgeGrade } from "../../judge";

test("slow replies are reported and never scored", async () => {
  const { run, score } = await gradeOrchard();
  const slow = new Evidence(
    run.evidence.exchanges.map((exchange) => ({ ...exchange, ms: 2500 })),
    run.evidence.bodies,
  );
  const result = judgeGrade(run.input, slow);
  expect(result.checks.find(({ id }) => id === "latency")).toMatchObject({ verdict: "fail", points: 0 });
  expect(result.score).toBe(score);
});
