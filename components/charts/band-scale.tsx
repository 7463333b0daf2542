import { BANDS, type Letter } from "@/lib/grade/rubric";
import { cx } from "../ui/cx";

const RISING = BANDS.map((band, index) => ({ ...band, to: BANDS[index - 1]?.from ?? 100 })).toReversed();

/** The scale from 0 to 100 as a rule with a tick where each letter starts, and a needle at `score`. A capped `grade` is in a lower band than its needle. */
export function BandScale({ score, grade }: { score?: number; grade?: Letter | null }) {
  const bands = BANDS.map(({ letter, from }) => `${letter} from ${from}`).join(", ");
  return (
    <div role="img" aria-label={`The scale: ${bands}`} className="relative mr-2 flex pt-3 text-xs text-muted">
      {RISING.map(({ letter, from, to }) => {
        const reached = letter === grade;
        return (
          <div key={letter} style={{ width: `${to - from}%` }} className="whitespace-nowrap">
            <div className={cx("mr-0.5 h-1.5", reached ? "bg-ink" : "bg-line")} />
            <p className={cx("mt-1.5", reached && "font-semibold text-ink")}>
              {letter}
              {to < 100 && <span className="ml-1.5 hidden font-normal text-muted tabular-nums sm:inline">{from}</span>}
            </p>
          </div>
        );
      })}
      {score !== undefined && (
        <div
          style={{ left: `${score}%` }}
          className="absolute top-0 h-2 w-2.5 -translate-x-1/2 bg-ink [clip-path:polygon(0_0,100%_0,50%_100%)]"
        />
      )}
    </div>
  );
}
