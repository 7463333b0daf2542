import { formatCount, formatDate } from "@/lib/format";
import { formatDay, formatUptime } from "@/lib/history/format";
import type { PublicMonitor } from "@/lib/history/status-page";
import { GAP_LOOKS } from "../charts/plot-looks";
import { toneOfLetter } from "../report/grade-tone";
import { cx } from "../ui/cx";

type Day = PublicMonitor["days"][number];

/** A worse day is a shorter bar, so none is told by colour alone. */
export const DAY_LOOKS = {
  whole: { title: "No downtime", bar: "h-full bg-good/70" },
  dented: { title: "99% or more", bar: "h-3/4 bg-fair/80" },
  broken: { title: "Below 99%", bar: "h-1/2 bg-bad" },
  maintenance: { title: "Maintenance", bar: `h-full ${GAP_LOOKS.maintenance.fill}` },
  none: { title: "No data", bar: "h-1 bg-edge/50" },
};

function lookOf({ uptime, maintenance }: Day) {
  if (uptime === null) return maintenance ? DAY_LOOKS.maintenance : DAY_LOOKS.none;
  if (uptime === 100) return DAY_LOOKS.whole;
  return uptime >= 99 ? DAY_LOOKS.dented : DAY_LOOKS.broken;
}

const tipOf = (day: Day) =>
  `${formatDate(day.at)}: ${day.uptime === null ? lookOf(day).title : `${formatUptime(day.uptime)} uptime`}`;

/** The tip is drawn by CSS, so that the page needs no script of its own. */
const TIPS =
  "*:hover:opacity-100 *:hover:outline *:hover:outline-ink *:hover:after:absolute *:hover:after:top-full *:hover:after:left-1/2 *:hover:after:mt-1 *:hover:after:-translate-x-1/2 *:hover:after:rounded-sm *:hover:after:bg-ink *:hover:after:px-2 *:hover:after:text-xs/6 *:hover:after:whitespace-nowrap *:hover:after:text-paper *:hover:after:content-[attr(data-tip)]";

export function DayBars({ days }: { days: Day[] }) {
  const dented = days.filter(({ uptime }) => uptime !== null && uptime < 100);
  const unknown = days.filter(({ uptime }) => uptime === null);
  const label = [
    `${formatCount(days.length - dented.length - unknown.length, "day")} with no downtime`,
    `${formatCount(unknown.length, "day")} with no data`,
    ...dented.map(tipOf),
  ].join("; ");
  return (
    <div
      role="img"
      aria-label={label}
      className={cx("relative z-1 flex h-9 items-end gap-px *:flex-1 *:rounded-xs sm:gap-0.5", TIPS)}
    >
      {days.map((day) => (
        <i key={day.at} data-tip={tipOf(day)} className={cx("not-italic", lookOf(day).bar)} />
      ))}
    </div>
  );
}

const WASHES = {
  good: "bg-good-wash text-good",
  fair: "bg-fair-wash text-fair",
  bad: "bg-bad-wash text-bad",
  neutral: "",
};

/** Days in a row with the same lowest letter are one stretch. */
export function GradeStrip({ days }: { days: Day[] }) {
  const starts = days.flatMap(({ at, grade }, index) =>
    index === 0 || grade?.letter !== days[index - 1]?.grade?.letter
      ? [{ at, index, letter: grade?.letter ?? null }]
      : [],
  );
  const label = starts.flatMap(({ at, letter }) => (letter ? [`${letter} from ${formatDay(at)}`] : [])).join(", ");
  if (!label) return null;
  return (
    <div role="img" aria-label={`Grades: ${label}`} className="flex text-center text-xs/5 font-semibold">
      {starts.map(({ at, index, letter }, order) => (
        <span
          key={at}
          title={letter ? `Grade ${letter} from ${formatDate(at)}` : undefined}
          style={{ flex: `${(starts[order + 1]?.index ?? days.length) - index} 0 0` }}
          className={cx(
            "@container min-w-0 rounded-xs whitespace-nowrap",
            letter !== null && "inset-ring inset-ring-current/30",
            WASHES[toneOfLetter(letter)],
          )}
        >
          <span className="@max-[0.5rem]:invisible">{letter}</span>
        </span>
      ))}
    </div>
  );
}
