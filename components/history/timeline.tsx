import { formatCount, formatNumber } from "@/lib/format";
import { formatInstant } from "@/lib/history/format";
import type { Change } from "@/lib/history/schemas";
import type { RunChange } from "@/lib/monitors/reading";
import { type Status, StatusMark } from "../ui/status-mark";
import { Ticked } from "../ui/ticked";

type Line = { title: string; mark: Status; text?: string | null };

/** Gravest first. */
const CHANGE_LOOKS: Record<RunChange["type"], Line> = {
  breaking: { title: "Breaking change", mark: "fail" },
  "check-lost": { title: "Check lost", mark: "fail" },
  shape: { title: "Shape drifted", mark: "warning" },
  restored: { title: "Undone", mark: "pass" },
  "check-won": { title: "Check won", mark: "pass" },
  contract: { title: "Contract changed", mark: "info" },
  rubric: { title: "New rubric", mark: "info" },
};
const GRAVITY = Object.keys(CHANGE_LOOKS);
const LINES_SHOWN = 4;

function linesOf({ was, status, summary, changes }: Change): Line[] {
  const found = changes
    .map(({ type, text, undoes }) => ({ type: undoes ? "restored" : type, text }) as const)
    .toSorted((a, b) => GRAVITY.indexOf(a.type) - GRAVITY.indexOf(b.type))
    .map(({ type, text }) => ({ ...CHANGE_LOOKS[type], text }));
  if (!was) return found;
  return [
    status === "down" ? { title: "Went down", mark: "fail", text: summary } : { title: "Came back up", mark: "pass" },
    ...found,
  ];
}

function Lines({ lines }: { lines: Line[] }) {
  return [...new Map(lines.map((line) => [line.title + line.text, line]))].map(([key, { title, mark, text }]) => (
    <p key={key} className="flex gap-2.5">
      <StatusMark status={mark} label="" className="mt-0.5" />
      <span className="min-w-0">
        <span className="mr-1 font-medium">{title}</span>{" "}
        {text && (
          <span className="text-muted">
            <Ticked>{text}</Ticked>
          </span>
        )}
      </span>
    </p>
  ));
}

const shown = ({ letter, score }: NonNullable<Change["grade"]>) => `${letter} (${formatNumber(score)})`;
const gradeMove = (from: string, to: string) => (from === to ? `Still ${to}.` : `From ${from} to ${to}.`);

function Entry({ change }: { change: Change }) {
  const { at, receiptId, grade, previous } = change;
  const lines = linesOf(change);
  return (
    <li className="grid gap-x-6 gap-y-2 px-4 py-3 text-sm sm:grid-cols-[10.5rem_minmax(0,1fr)] sm:px-5">
      <p className="tabular-nums">
        <a href={`/r/${receiptId}`} className="link">
          <time dateTime={at}>{formatInstant(at)}</time>
        </a>
      </p>
      <div className="space-y-1.5">
        <Lines lines={lines.slice(0, LINES_SHOWN)} />
        {lines.length > LINES_SHOWN && (
          <details className="exchange space-y-1.5">
            <summary className="pl-6.5">{formatCount(lines.length - LINES_SHOWN, "more change")}</summary>
            <Lines lines={lines.slice(LINES_SHOWN)} />
          </details>
        )}
        {grade && previous && (
          <p className="pl-6.5 text-xs/6 text-muted tabular-nums">
            {gradeMove(shown(previous), shown(grade))}{" "}
            <a href={`/compare?from=${previous.receiptId}&to=${receiptId}`} className="link text-ink">
              Compare the two runs
            </a>
          </p>
        )}
      </div>
    </li>
  );
}

export function Timeline({ changes }: { changes: Change[] }) {
  return (
    <ol className="divide-y">
      {changes.map((change) => (
        <Entry key={change.at} change={change} />
      ))}
    </ol>
  );
}
