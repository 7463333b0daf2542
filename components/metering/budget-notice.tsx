import type { Answer } from "../account/types";
import { Notice } from "../ui/notice";

export function BudgetNotice({ state, notice }: Answer<"getBudget">) {
  const isStopped = state === "stopped";
  return (
    <Notice
      status={isStopped ? "fail" : "warning"}
      title={isStopped ? "Paused for budget" : "The budget is nearly used up"}
    >
      {notice}{" "}
      <a href="/dashboard/billing" className="link">
        Open billing
      </a>
    </Notice>
  );
}
