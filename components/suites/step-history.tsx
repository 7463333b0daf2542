import { formatMoment, formatNumber } from "@/lib/format";
import { receiptPath } from "@/lib/grade/views";
import { shortDigest, suitePath } from "@/lib/suite/stored";
import type { StepHistory as History } from "@/server/services/suites/list-steps";
import { RecentRuns } from "../monitors/recent-runs";
import { Age } from "../ui/age";
import { ButtonLink } from "../ui/button";
import { Card } from "../ui/card";
import { Section } from "../ui/page";
import { type Status, StatusMark } from "../ui/status-mark";

const MARKS: Record<string, Status> = { u: "pass", d: "fail", i: "unknown" };

function Step({ step: { id, recent, medianMs, lastFailure } }: { step: History["items"][number] }) {
  return (
    <li className="flex gap-3 px-4 py-3 text-sm/6 sm:px-5">
      <StatusMark status={MARKS[recent.slice(-1)] ?? "unknown"} className="mt-1" />
      <div className="flex min-w-0 flex-1 flex-wrap items-start gap-x-6 gap-y-1">
        <div className="min-w-0 flex-1 basis-64">
          <p className="font-medium">{id}</p>
          {lastFailure && (
            <p className="text-muted">
              <a href={receiptPath(lastFailure.receiptId)} className="link">
                Last failed <Age of={lastFailure.at} />
              </a>
              : {lastFailure.detail}
            </p>
          )}
        </div>
        <RecentRuns recent={recent} />
        <p className="w-16 text-right text-muted tabular-nums">{medianMs !== null && `${formatNumber(medianMs)} ms`}</p>
      </div>
    </li>
  );
}

interface StepHistoryProps {
  digest: string;
  history: History;
  isLatest: boolean;
}

export function StepHistory({ digest, history: { from, to, items: steps, earlier }, isLatest }: StepHistoryProps) {
  const note = (
    <>
      Of the suite{" "}
      <a href={suitePath(digest)} className="link font-mono">
        {shortDigest(digest)}
      </a>
      {from && to && `, with each step's median time, from ${formatMoment(from)} to ${formatMoment(to)}`}.
    </>
  );
  const actions = (
    <div className="flex gap-2">
      {earlier && (
        <ButtonLink size="sm" href={`?${new URLSearchParams({ stepsBefore: earlier })}#steps`}>
          Earlier runs
        </ButtonLink>
      )}
      {!isLatest && (
        <ButtonLink size="sm" href="?#steps">
          Latest runs
        </ButtonLink>
      )}
    </div>
  );
  return (
    <Section id="steps" title="Steps" note={note} actions={actions}>
      {steps.length === 0 ? (
        <Card className="text-sm text-muted">Its steps show here once it has run.</Card>
      ) : (
        <Card flush>
          <ol className="divide-y">
            {steps.map((step) => (
              <Step key={step.id} step={step} />
            ))}
          </ol>
        </Card>
      )}
    </Section>
  );
}
