import { cx } from "../ui/cx";
import { TONE_TEXT, type Tone } from "../ui/tone";

/** A share of 100 as a bar. It repeats a figure printed beside it, so screen readers skip it. No value is a dotted line, unlike 0. */
export function Meter({ value, tone, className }: { value: number | null; tone: Tone; className?: string }) {
  if (value === null)
    return <span aria-hidden className={cx("block h-1.5 border-b border-dotted border-edge", className)} />;
  return (
    <span aria-hidden className={cx("block h-1.5 bg-line", TONE_TEXT[tone], className)}>
      <span className="block h-full bg-current" style={{ width: `${value}%` }} />
    </span>
  );
}
