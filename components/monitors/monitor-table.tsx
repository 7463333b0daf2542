import { formatCount, formatNumber } from "@/lib/format";
import { type MonitorRow, monitorPath } from "@/lib/monitors/dashboard";
import { toneOfLetter } from "../report/grade-tone";
import { Age } from "../ui/age";
import { cx } from "../ui/cx";
import { Table } from "../ui/table";
import { Ticked } from "../ui/ticked";
import { TONE_TEXT } from "../ui/tone";
import { RecentRuns } from "./recent-runs";
import { STATES, StateMark } from "./state";

const COLUMNS = [
  { title: "Monitor" },
  { title: "Recent runs", className: "w-44 max-md:hidden" },
  { title: "Result", className: "w-22 text-right max-sm:pr-4" },
  { title: "Last run", className: "w-36 text-right max-sm:hidden" },
];

const MOST_TAGS = 3;

function Result({ last }: Pick<MonitorRow, "last">) {
  if (last?.grade) {
    return (
      <>
        <span className={cx("font-serif text-lg/5 font-semibold", TONE_TEXT[toneOfLetter(last.grade)])}>
          {last.grade}
        </span>{" "}
        <span className="text-muted">{last.score}</span>
      </>
    );
  }
  return typeof last?.ms === "number" ? `${formatNumber(last.ms)} ms` : <span className="text-muted">–</span>;
}

function Row({ id, name, target, tags, state, openIncidents, recent, last }: MonitorRow) {
  const troubled = state === "down" || state === "inconclusive";
  return (
    <tr className="relative hover:bg-sunken/60">
      <td className="max-w-0">
        <div className="flex gap-3">
          <StateMark state={state} className="mt-0.5" />
          <div className="min-w-0 space-y-0.5">
            <p className="flex flex-wrap items-center gap-x-2 gap-y-1">
              <a href={monitorPath(id)} className="font-medium after:absolute after:inset-0">
                {name}
              </a>
              {openIncidents > 0 && (
                <span className="tag border-fair/40 bg-fair-wash text-fair">
                  {formatCount(openIncidents, "incident")}
                </span>
              )}
              {tags.slice(0, MOST_TAGS).map((tag) => (
                <span key={tag} className="tag max-sm:hidden">
                  {tag}
                </span>
              ))}
            </p>
            <p className="truncate font-mono text-xs/5 text-muted">{target.replace(/^https:\/\//, "")}</p>
            {state !== "up" && (
              <p className={cx("line-clamp-2 text-xs/5", state === "down" ? "text-bad" : "text-muted")}>
                <Ticked>{troubled && last ? last.summary : STATES[state].title}</Ticked>
              </p>
            )}
            <div className="md:hidden">
              <RecentRuns recent={recent} />
            </div>
          </div>
        </div>
      </td>
      <td className="max-md:hidden">
        <RecentRuns recent={recent} />
      </td>
      <td className="text-right whitespace-nowrap tabular-nums max-sm:pr-4">
        <Result last={last} />
        {last && (
          <span className="block text-xs/5 whitespace-normal text-muted sm:hidden">
            <Age of={last.at} />
          </span>
        )}
      </td>
      <td className="text-right whitespace-nowrap text-muted max-sm:hidden">{last ? <Age of={last.at} /> : "Never"}</td>
    </tr>
  );
}

export function MonitorTable({ rows }: { rows: MonitorRow[] }) {
  return (
    <Table label="Monitors" columns={COLUMNS}>
      {rows.map((row) => (
        <Row key={row.id} {...row} />
      ))}
    </Table>
  );
}
