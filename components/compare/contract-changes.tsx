import {
  type Change,
  type ContractDiff,
  describeChange,
  LEVEL_TITLES,
  linesOf,
  sectionsOf,
  summaryOf,
  WHOLE_API,
} from "@/lib/diff";
import { formatNumber } from "@/lib/format";
import { Card } from "../ui/card";
import { Notice } from "../ui/notice";
import { Section } from "../ui/page";
import { Group } from "./group";

const STATUSES = { breaking: "fail", warning: "warning", compatible: "pass" } as const;

function Row({ change }: { change: Change }) {
  return (
    <li className="grid gap-x-6 gap-y-1 sm:grid-cols-[18rem_1fr]">
      <div className="min-w-0 font-mono text-xs/5 wrap-anywhere">
        <p className="font-semibold">{change.operation ?? WHOLE_API}</p>
        {change.where !== "operation" && <p className="text-muted">{change.where}</p>}
      </div>
      <div className="min-w-0 wrap-anywhere">
        <p>{describeChange(change)}</p>
        <p className="text-xs/5 text-muted">
          {change.rule} · line {linesOf(change)}
        </p>
      </div>
    </li>
  );
}

export function ContractChanges({ diff }: { diff: ContractDiff | null }) {
  const note = diff ? `${summaryOf(diff)}.` : "Contracts are compared when both reports have an OpenAPI document.";
  return (
    <Section id="contract" title="Contract" note={note}>
      {diff && diff.unresolved.length > 0 && (
        <Notice status="warning" title="Not compared, because these references did not resolve">
          <p className="font-mono text-xs/5 wrap-anywhere">{diff.unresolved.join(", ")}</p>
        </Notice>
      )}
      {diff && diff.changes.length > 0 && (
        <Card flush>
          {sectionsOf(diff).map(({ level, changes }, position) => (
            <Group
              key={level}
              status={STATUSES[level]}
              title={LEVEL_TITLES[level]}
              count={diff.counts[level]}
              open={position === 0}
            >
              {changes.map((change) => (
                <Row key={[change.operation, change.where, change.rule, change.message].join("\n")} change={change} />
              ))}
              {diff.counts[level] > changes.length && (
                <li className="text-muted">
                  And {formatNumber(diff.counts[level] - changes.length)} more, which{" "}
                  <code className="inline-code">assay diff</code> lists.
                </li>
              )}
            </Group>
          ))}
        </Card>
      )}
    </Section>
  );
}
