import { formatCount } from "@/lib/format";
import { iterationsOf, type SuiteResult } from "@/lib/suite/result";
import { RunVerdict } from "../receipt/run-verdict";
import { markOfStep } from "./steps";

export function SuiteVerdict({ result }: { result: SuiteResult }) {
  const steps = iterationsOf(result).flatMap(({ requirements }) => requirements);
  const [first] = steps;
  const { iterations } = result;
  const rows = iterations
    ? `, and ${iterations.filter(({ passed }) => passed).length} of ${formatCount(iterations.length, "row")}`
    : "";
  const told =
    steps.length === 1 && first
      ? first.detail
      : `${result.counts.pass} of ${formatCount(steps.length, "step")} passed${rows}.`;
  const failed = steps.some((step) => markOfStep(step) === "fail");
  const [mark, title] = result.passed
    ? (["pass", "Passed"] as const)
    : failed
      ? (["fail", "Failed"] as const)
      : (["unknown", "Could not tell"] as const);
  return (
    <RunVerdict mark={mark} title={title}>
      {told}
    </RunVerdict>
  );
}
