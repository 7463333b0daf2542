import { formatCount, formatNumber, formatPoints } from "@/lib/format";
import type { CheckResult, GradeResult } from "@/lib/grade/result";
import { CATEGORIES } from "@/lib/grade/rubric";
import type { ReportView } from "@/lib/grade/views";
import { Card } from "../ui/card";
import { Disclosure } from "../ui/disclosure";
import { Fact, Facts } from "../ui/facts";
import { Section } from "../ui/page";
import { type Status, StatusMark } from "../ui/status-mark";
import { Ticked } from "../ui/ticked";
import { ExchangeToggle } from "./exchange-toggle";
import { Findings } from "./findings";

const FOLDED = [
  { verdict: "inconclusive", status: "unknown", title: "Could not tell" },
  { verdict: "pass", status: "pass", title: "Passed" },
  { verdict: "not-applicable", status: "skipped", title: "Not applicable" },
] as const;

function FailedCheck({ check, report }: { check: CheckResult; report: ReportView }) {
  const { id, title, summary, weight, points, passed, failed } = check;
  const heading = (
    <>
      <StatusMark status={weight === 0 ? "warning" : "fail"} label="Failed" className="mt-1" />
      <span className="min-w-0 flex-1">
        <span className="line-clamp-3 text-[0.9375rem]/6 font-medium">
          <Ticked>{summary}</Ticked>
        </span>
        <span className="mr-2 text-sm text-muted">
          Fails “<Ticked>{title}</Ticked>”
        </span>
        {report.result.caps.includes(id) && <span className="tag border-bad text-bad">Caps the grade</span>}
        {weight === 0 && <span className="tag">Not scored</span>}
      </span>
      <span className="hidden text-xs/6 text-muted md:block">{CATEGORIES[check.category].title}</span>
      <span className="text-right text-sm/6 whitespace-nowrap tabular-nums md:w-20">
        {weight > 0 && report.result.score !== null && (
          <>
            {points > 0 ? `−${formatPoints(points)}` : "<0.1"} <span className="text-muted max-sm:sr-only">pts</span>
          </>
        )}
      </span>
    </>
  );
  return (
    <Disclosure summary={heading}>
      <div id={`check-${id}`} className="scroll-mt-24 space-y-4 px-4 pt-2 pb-5 sm:pr-5 sm:pl-12">
        <Facts>
          <Fact name="Expected">
            <Ticked>{check.expected}</Ticked>
          </Fact>
          <Fact name="Fix">
            <Ticked>{check.fix}</Ticked>
          </Fact>
          <Fact name="Check">
            <a href={`/checks/${id}`} className="link">
              {id}
            </a>
            {passed > 0 && `: ${formatNumber(passed)} of ${formatNumber(passed + failed)} passed`}
          </Fact>
        </Facts>
        <Findings
          receiptId={report.receiptId}
          checkId={id}
          first={check.findings}
          total={report.totals.findings[id] ?? check.findings.length}
        />
      </div>
    </Disclosure>
  );
}

function FoldedChecks(props: { title: string; status: Status; checks: CheckResult[]; receiptId: string }) {
  if (props.checks.length === 0) return null;
  const heading = (
    <>
      <StatusMark status={props.status} label="" className="mt-1" />
      <span className="font-medium">{props.title}</span>
      <span className="text-sm/6 text-muted">{formatCount(props.checks.length, "check")}</span>
    </>
  );
  return (
    <Disclosure summary={heading}>
      <ul className="scroll-mt-24 px-4 pb-2 text-sm *:border-t *:py-2.5 sm:pr-5 sm:pl-12 [&_p]:text-muted">
        {props.checks.map(({ id, title, summary, weight, evidence }) => (
          <li key={id} id={`check-${id}`}>
            <a href={`/checks/${id}`} className="link">
              <Ticked>{title}</Ticked>
            </a>
            {weight === 0 && <span className="tag ml-2">Not scored</span>}
            <p>
              <Ticked>{summary}</Ticked>
            </p>
            {evidence?.length ? <ExchangeToggle receiptId={props.receiptId} ids={evidence} /> : null}
          </li>
        ))}
      </ul>
    </Disclosure>
  );
}

function noteOn(failures: CheckResult[], { score, caps }: GradeResult): string | undefined {
  if (failures.length === 0) return score === null ? undefined : "No check failed.";
  const order = caps.length > 0 ? ": what caps the grade comes first, then the costliest" : ", the costliest first";
  return `${formatCount(failures.length, "check")} failed${failures.length > 1 ? order : ""}.`;
}

export function CheckList({ report }: { report: ReportView }) {
  const { checks, caps } = report.result;
  const capping = ({ id }: CheckResult) => Number(caps.includes(id));
  const failures = checks
    .filter(({ verdict }) => verdict === "fail")
    .sort((a, b) => capping(b) - capping(a) || b.points - a.points || b.weight - a.weight);
  return (
    <Section id="findings" title="Findings" note={noteOn(failures, report.result)}>
      {failures.length > 0 && (
        <Card flush>
          {failures.map((check) => (
            <FailedCheck key={check.id} check={check} report={report} />
          ))}
        </Card>
      )}
      <Card flush className="empty:hidden">
        {FOLDED.map(({ verdict, ...group }) => (
          <FoldedChecks
            key={verdict}
            {...group}
            checks={checks.filter((check) => check.verdict === verdict)}
            receiptId={report.receiptId}
          />
        ))}
      </Card>
    </Section>
  );
}
