import type { ReactNode } from "react";
import type { EffectResult, MarkedRecord, EffectVerdict as Verdict } from "@/lib/effect/result";
import { formatCount } from "@/lib/format";
import { formatInstant } from "@/lib/history/format";
import { Card } from "../ui/card";
import { Fact, Facts } from "../ui/facts";
import { type Status, StatusMark } from "../ui/status-mark";
import { Table } from "../ui/table";

export const LOOKS: Record<Verdict, { mark: Status; title: string }> = {
  verified: { mark: "pass", title: "Verified" },
  contradicted: { mark: "fail", title: "Contradicted" },
  indeterminate: { mark: "unknown", title: "Indeterminate" },
};

const COLUMNS = [{ title: "Record", className: "w-1/4" }, { title: "Against the contract" }];

function RecordRow({ record: { id, url, quoted, differences } }: { record: MarkedRecord }) {
  return (
    <tr>
      <th scope="row" className="font-mono font-normal wrap-anywhere">
        {url && /^https?:\/\//.test(url) ? (
          <a href={url} rel="noreferrer" className="underline">
            {id}
          </a>
        ) : (
          id
        )}
      </th>
      <td className="space-y-1 wrap-anywhere">
        {quoted && <p>Has the marker only in a quotation.</p>}
        {differences.length === 0 && <p>Has every expected field.</p>}
        {differences.map(({ field, expected, seen }) => (
          <p key={field}>
            <span className="font-medium">{field}</span>: expected <code>{expected}</code>, saw <code>{seen}</code>
          </p>
        ))}
      </td>
    </tr>
  );
}

export function EffectVerdict({ result, action }: { result: EffectResult; action?: ReactNode }) {
  const { verdict, summary, recovery, retryAfterSeconds, records, scan, observedAt, caveat } = result;
  const { mark, title } = LOOKS[verdict];
  return (
    <Card flush>
      <div className="flex flex-wrap items-center gap-4 p-4 sm:p-5">
        <StatusMark status={mark} label="" className="size-8!" />
        <div className="min-w-0 flex-1 basis-48">
          <p className="font-serif text-2xl tracking-tight">{title}</p>
          <p className="text-sm/6 text-muted">{summary}</p>
        </div>
        {action}
      </div>
      {records.length > 0 && (
        <div>
          <Table label="Records with the marker" columns={COLUMNS}>
            {records.map((record, place) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: records may share an id, and never move
              <RecordRow key={place} record={record} />
            ))}
          </Table>
        </div>
      )}
      <div className="p-4 sm:p-5">
        <Facts>
          <Fact name="What to do">{recovery}</Fact>
          <Fact name="Wait">{retryAfterSeconds !== null && formatCount(retryAfterSeconds, "second")}</Fact>
          <Fact name="Scan">
            {scan.complete ? "Complete" : "Not complete"}: {formatCount(scan.recordsRead, "record")} in{" "}
            {formatCount(scan.requests, "request")}, at {formatInstant(observedAt)} UTC.
          </Fact>
          <Fact name="Bounds">{scan.bounds}</Fact>
          <Fact name="Not proved">{caveat}</Fact>
        </Facts>
      </div>
    </Card>
  );
}
