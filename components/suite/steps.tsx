import { formatCount, shortUrl } from "@/lib/format";
import type { ExchangeView } from "@/lib/grade/views";
import type { IterationResult, RequirementResult, SuiteResult } from "@/lib/suite/result";
import { RecordedExchange } from "../receipt/recorded-exchange";
import { ExchangeToggle } from "../report/exchange-toggle";
import { Card } from "../ui/card";
import { Disclosure } from "../ui/disclosure";
import { Fact, Facts } from "../ui/facts";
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

function Step({ open, ...props }: StepProps & { open: boolean }) {
  const { step, result } = props;
  const { id, request, detail, misses, exchange } = step;
  const summary = (
    <>
      <StatusMark
        status={markOfStep(step)}
        label={step.verdict === "skipped" ? "Not run" : undefined}
        className="mt-1"
      />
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
    <Disclosure summary={summary} open={open}>
      <div className="space-y-3 px-4 pb-3 sm:px-5">
        <Evidence {...props} />
      </div>
    </Disclosure>
  );
}

/** More failures than this, all open, would hide the run's shape. */
const FAILURES_OPENED = 5;
const ROWS_OPENED = 2;

function StepList({ steps, ...shared }: StepsProps & { steps: RequirementResult[] }) {
  const opened = steps.filter(({ verdict }) => verdict === "fail").slice(0, FAILURES_OPENED);
  return steps.map((step) => <Step key={step.id} step={step} open={opened.includes(step)} {...shared} />);
}

/** Rows that failed come first, since one among hundreds would be hard to find. */
function Rows({ iterations, ...shared }: StepsProps & { iterations: IterationResult[] }) {
  const rows = iterations.map((iteration, index) => ({ ...iteration, number: index + 1 }));
  return rows
    .toSorted((a, b) => Number(a.passed) - Number(b.passed))
    .map(({ number, passed, requirements }, place) => {
      const failed = requirements.find(({ verdict }) => verdict === "fail");
      const summary = (
        <>
          <StatusMark status={passed ? "pass" : failed ? markOfStep(failed) : "unknown"} className="mt-1" />
          <span className="shrink-0 font-medium">Row {number}</span>
          <span className="min-w-0 text-sm/6 text-muted">
            {requirements.filter(({ verdict }) => verdict === "pass").length} of{" "}
            {formatCount(requirements.length, "step")} passed{failed && `; ${failed.id} failed first`}
          </span>
        </>
      );
      return (
        <Disclosure key={number} summary={summary} open={!passed && place < ROWS_OPENED}>
          <div className="divide-y border-t sm:pl-7">
            <div className="px-4 py-2 sm:px-5">
              <ExchangeToggle receiptId={shared.receiptId} ids={[`row ${number}`]}>
                Its data
              </ExchangeToggle>
            </div>
            <StepList steps={requirements} {...shared} />
          </div>
        </Disclosure>
      );
    });
}

function Pin({ result: { name, version, environment, digest, dataDigest } }: Pick<StepsProps, "result">) {
  return (
    <Facts>
      <Fact name="Suite">
        {name}, version {version}
      </Fact>
      <Fact name="Environment">{environment}</Fact>
      <Fact name="Pin" mono>
        {digest}
      </Fact>
      <Fact name="Data" mono>
        {dataDigest}
      </Fact>
    </Facts>
  );
}

/** Each step with its request, its reply and the expectations that failed, by row when there is iteration data. */
export function Steps({ isPinned, ...props }: StepsProps & { isPinned: boolean }) {
  const [step, ...others] = props.result.requirements ?? [];
  // The verdict has already said all that the line of a lone step would, but for its pin.
  if (!isPinned && step && others.length === 0) {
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
  const { iterations, requirements = [] } = props.result;
  return (
    <Section id="steps" title="Steps">
      <Card>
        <Pin result={props.result} />
      </Card>
      <Card flush>
        {iterations ? <Rows iterations={iterations} {...props} /> : <StepList steps={requirements} {...props} />}
      </Card>
    </Section>
  );
}
