import { formatDate } from "@/lib/format";
import { formatDay } from "@/lib/history/format";
import type { PublicMonitor } from "@/lib/history/status-page";
import { toneOfLetter } from "../report/grade-tone";
import { cx } from "../ui/cx";

const WASHES = {
  good: "bg-good-wash text-good",
  fair: "bg-fair-wash text-fair",
  bad: "bg-bad-wash text-bad",
  neutral: "",
};

/** Days in a row with the same lowest letter are one stretch. */
export function GradeStrip({ days }: Pick<PublicMonitor, "days">) {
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
            "@container min-w-0 overflow-hidden rounded-xs whitespace-nowrap",
            letter !== null && "inset-ring inset-ring-current/30",
            WASHES[toneOfLetter(letter)],
          )}
        >
          <span className={letter?.length === 1 ? "@max-[0.75rem]:invisible" : "@max-[1.375rem]:invisible"}>
            {letter}
          </span>
        </span>
      ))}
    </div>
  );
}
