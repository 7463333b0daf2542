import { formatCount, shortUrl } from "@/lib/format";
import type { ExchangeView } from "@/lib/grade/views";
import { type IterationResult, iterationsOf, type RequirementResult, type SuiteResult } from "@/lib/suite/result";
import { RecordedExchange } from "../receipt/recorded-exchange";
import { ExchangeToggle } from "../report/exchange-toggle";
import { Card } from "../ui/card";
import { Disclosure } from "../ui/disclosure";
import { Section } from "../ui/page";
import { type Status, StatusMark } from "../ui/status-mark";
import { Ticked } from "../ui/ticked";
import { Misses } from "./misses";

interface StepsProps {
  receiptId: string;
  result: SuiteResult;
  /** Shown at once. Any other exchange is fetched when its reader opens it. */
  opened?: ExchangeView;
}

/** A step that was not sent, or whose reply was not whole, says nothing of the target. */
export const markOfStep = ({ verdict, cause }: RequirementResult): Status =>
  cause === "unsent" || cause === "inconclusive" ? "unknown" : verdict;

type StepProps = StepsProps & { step: RequirementResult };

function Evidence({ step: { misses, exchange }, receiptId, opened }: StepProps) {
  return (
    <>
      {misses && <Misses misses={misses} />}
      {opened && opened.exchange.id === exchange ? (
        <RecordedExchange view={opened} />
      ) : (
        exchange && <ExchangeToggle receiptId={receiptId} ids={[exchange]} />
      )}
    </>
  );
}

function Step(props: StepProps) {
  const { step, result } = props;
  const { id, request, detail, misses, exchange } = step;
  const summary = (
    <>
      <StatusMark status={markOfStep(step)} className="mt-1" />
      <span className="min-w-0 flex-1">
        <span className="flex flex-wrap items-baseline gap-x-3">
          <span className="font-medium">{id}</span>
          {request && (
            <span className="font-mono text-xs text-muted">
              {request.method} {shortUrl(request.url, result.target)}
            </span>
          )}
        </span>
        <span className="block text-sm text-muted">
          <Ticked>{detail}</Ticked>
        </span>
      </span>
    </>
  );
  if (!exchange && !misses) return <div className="flex items-start gap-3 px-4 py-3 sm:px-5">{summary}</div>;
  return (
    <Disclosure summary={summary} open={step.verdict === "fail"}>
      <div className="space-y-3 px-4 pb-3 sm:px-5">
        <Evidence {...props} />
      </div>
    </Disclosure>
  );
}

function Iteration({ iteration, title, ...shared }: StepsProps & { iteration: IterationResult; title?: string }) {
  return (
    <Card flush>
      {title && (
        <h3 className="flex items-center gap-3 bg-sunken/60 px-4 py-2 text-sm font-medium sm:px-5">
          <StatusMark status={iteration.passed ? "pass" : "fail"} />
          {title}
          <span className="font-normal text-muted">{formatCount(iteration.requirements.length, "step")}</span>
        </h3>
      )}
      {iteration.requirements.map((step) => (
        <Step key={step.id} step={step} {...shared} />
      ))}
    </Card>
  );
}

/** Each step with its request, its reply and the expectations that failed, by row when there is iteration data. */
export function Steps(props: StepsProps) {
  const [step, ...others] = props.result.requirements ?? [];
  // The verdict has already said all that the line of a lone step would.
  if (step && others.length === 0) {
    return (
      step.exchange && (
        <Section id="steps" title="Request and reply">
          <Card className="space-y-3">
            <Evidence step={step} {...props} />
          </Card>
        </Section>
      )
    );
  }
  const rows = iterationsOf(props.result).map((iteration, index) => ({ iteration, title: `Row ${index + 1}` }));
  return (
    <Section id="steps" title="Steps">
      {rows.map(({ iteration, title }) => (
        <Iteration key={title} iteration={iteration} title={props.result.iterations && title} {...props} />
      ))}
    </Section>
  );
}
