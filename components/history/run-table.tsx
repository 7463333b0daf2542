import { formatCount } from "@/lib/format";
import { formatInstant, formatMs } from "@/lib/history/format";
import type { Run } from "@/lib/history/schemas";
import type { RunStatus } from "@/lib/monitors/reading";
import { type Status, StatusMark } from "../ui/status-mark";
import { Table } from "../ui/table";
import { Ticked } from "../ui/ticked";

export const RUN_LOOKS: Record<RunStatus, { title: string; mark: Status }> = {
  up: { title: "Up", mark: "pass" },
  down: { title: "Down", mark: "fail" },
  inconclusive: { title: "Inconclusive", mark: "unknown" },
};

const COLUMNS = [
  { title: "Time (UTC)", className: "w-28 sm:w-53" },
  { title: "Result" },
  { title: "Latency", className: "text-right" },
];

export function RunTable({ runs }: { runs: Run[] }) {
  return (
    <Table label="Runs" columns={COLUMNS}>
      {runs.map(({ at, status, ms, receiptId, summary, changes }) => (
        <tr key={at}>
          <th scope="row" className="font-normal wrap-normal tabular-nums">
            <a href={`/r/${receiptId}`} className="link">
              <time dateTime={at}>{formatInstant(at)}</time>
            </a>
          </th>
          <td>
            <p className="flex gap-2.5">
              <StatusMark status={RUN_LOOKS[status].mark} label="" className="mt-0.5" />
              <span className="min-w-0">
                <span className="mr-1 font-medium">{RUN_LOOKS[status].title}</span>{" "}
                <span className="text-muted">{summary && <Ticked>{summary}</Ticked>}</span>{" "}
                {changes.length > 0 && <span className="tag">{formatCount(changes.length, "change")}</span>}
              </span>
            </p>
          </td>
          <td className="text-right whitespace-nowrap tabular-nums">{formatMs(ms)}</td>
        </tr>
      ))}
    </Table>
  );
}
