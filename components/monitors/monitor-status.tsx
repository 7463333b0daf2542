import { formatMoment, formatNumber } from "@/lib/format";
import { receiptPath } from "@/lib/grade/views";
import type { MonitorRow } from "@/lib/monitors/dashboard";
import type { MonitorView } from "@/server/services/monitors/view";
import { LetterPunch } from "../report/hallmark";
import { Age } from "../ui/age";
import { Card } from "../ui/card";
import { cx } from "../ui/cx";
import { Ticked } from "../ui/ticked";
import { everyText } from "./every";
import { RecentRuns } from "./recent-runs";
import { STATES, StateMark } from "./state";

interface MonitorStatusProps {
  standing: MonitorRow;
  monitor: MonitorView;
}

function explanation({ standing: { state, last }, monitor: { pausedBy, nextRunAt } }: MonitorStatusProps): string {
  if (pausedBy === "plan")
    return "The plan has no room for it, or does not run a monitor this often. Its history is kept.";
  if (state === "over-budget")
    return "It resumes by itself when the ceiling is raised, credits arrive or the month turns. This is not downtime.";
  if (state === "paused") return "It does not run or alert until it is resumed.";
  if (state === "maintenance") return "It does not run or alert until the window ends.";
  if (!last) return "Its first run is on its way.";
  if (state !== "waiting") return last.summary;
  return `Its last run is too old to go by.${nextRunAt ? ` The next is due ${formatMoment(nextRunAt)}.` : ""}`;
}

export function MonitorStatus({ standing, monitor }: MonitorStatusProps) {
  const { state, last, recent, everySeconds } = standing;
  const answered = (state === "up" || state === "down") && typeof last?.ms === "number" && !last.grade;
  return (
    <Card flush className={cx(state === "down" && "border-bad/40")}>
      <div className={cx("flex items-center gap-4 p-4 sm:p-5", state === "down" && "bg-bad-wash")}>
        <StateMark state={state} silent className="size-8! sm:size-10!" />
        <div role="status" aria-label="State" className="min-w-0 flex-1">
          <p className="font-serif text-2xl tracking-tight">{STATES[state].title}</p>
          <p className="text-sm/6 text-muted">
            <Ticked>{explanation({ standing, monitor })}</Ticked>
          </p>
        </div>
        {last?.grade && <LetterPunch letter={last.grade} className="size-14" />}
        {answered && (
          <p className="font-serif text-2xl whitespace-nowrap lining-nums">
            {formatNumber(last.ms ?? 0)} <span className="font-sans text-xs text-muted">ms</span>
          </p>
        )}
      </div>
      <div className="flex flex-wrap items-center gap-x-5 gap-y-2 px-4 py-3 text-sm text-muted sm:px-5">
        <RecentRuns recent={recent} />
        <p className="mr-auto">
          Set to run {everyText(everySeconds)}
          {last && (
            <>
              {" "}
              · ran <Age of={last.at} />
            </>
          )}
        </p>
        {last?.receiptId && (
          <a href={receiptPath(last.receiptId)} className="font-medium text-ink hover:text-accent">
            Open the last run <span aria-hidden>→</span>
          </a>
        )}
      </div>
    </Card>
  );
}
