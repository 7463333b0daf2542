import { cx } from "../ui/cx";
import { TONE_TEXT, type Tone } from "../ui/tone";

/** A share of 100 as a bar. It repeats a figure printed beside it, so screen readers skip it. */
export function Meter({ value, tone, className }: { value: number; tone: Tone; className?: string }) {
  return (
    <span aria-hidden className={cx("block h-1.5 bg-line", TONE_TEXT[tone], className)}>
      <span className="block h-full bg-current" style={{ width: `${value}%` }} />
    </span>
  );
}
