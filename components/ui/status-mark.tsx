import { cx } from "./cx";

const RING = "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2Z";

/** Each status has its own outline, so none is told by colour alone. */
const MARKS = {
  pass: {
    label: "Passed",
    tint: "text-good",
    solid: "M8 1a7 7 0 1 0 0 14A7 7 0 0 0 8 1Z",
    line: "m5 8.2 2.1 2.1L11 6",
  },
  fail: { label: "Failed", tint: "text-bad", solid: "M8 .8 15.8 14.8H.2Z", line: "M8 6.2v3.3M8 12.2v.1" },
  warning: { label: "Warning", tint: "text-fair", solid: "M2 2h12v12H2Z", line: "M8 5v3.3M8 11v.1" },
  unknown: { label: "Could not tell", tint: "text-muted", solid: "", line: "M8 1.5 14.5 8 8 14.5 1.5 8ZM8 8v.1" },
  skipped: { label: "Not applicable", tint: "text-muted", solid: "", line: `${RING}M5.5 8h5` },
  info: { label: "Note", tint: "text-muted", solid: "", line: `${RING}M8 7.8V11M8 5.2v.1` },
  paused: { label: "Paused", tint: "text-muted", solid: "", line: `${RING}M6.5 6v4m3-4v4` },
  waiting: { label: "Waiting", tint: "text-edge", solid: "", line: RING },
  running: { label: "Running", tint: "text-accent motion-safe:animate-spin", solid: "", line: "M8 2a6 6 0 1 1-6 6" },
};

export type Status = keyof typeof MARKS;

/** Pass an empty `label` where the text beside the mark already says it. */
export function StatusMark({ status, label, className }: { status: Status; label?: string; className?: string }) {
  const { tint, solid, line, ...mark } = MARKS[status];
  const name = label ?? mark.label;
  return (
    <svg
      viewBox="0 0 16 16"
      role="img"
      aria-label={name || undefined}
      aria-hidden={name ? undefined : true}
      className={cx("status-mark", tint, className)}
    >
      {solid && <path d={solid} fill="currentColor" />}
      <path d={line} className={solid ? "stroke-surface" : "stroke-current"} />
    </svg>
  );
}
