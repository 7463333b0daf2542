const WIDTH = 96;
const HEIGHT = 28;
const INSET = 3;

interface SparklineProps {
  label: string;
  /** Oldest first; two or more. */
  values: number[];
  /** The least range of the vertical axis, so that a wobble is not drawn as a cliff. */
  minSpan: number;
}

export function Sparkline({ label, values, minSpan }: SparklineProps) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const span = Math.max(high - low, minSpan);
  const points = values.map((value, index) => [
    Math.round(INSET + (index / (values.length - 1)) * (WIDTH - 2 * INSET)),
    Math.round(HEIGHT / 2 - ((value - (low + high) / 2) / span) * (HEIGHT - 2 * INSET)),
  ]);
  const [x, y] = points.at(-1) ?? [];
  return (
    <svg role="img" aria-label={label} width={WIDTH} height={HEIGHT} className="shrink-0">
      <polyline points={points.join(" ")} strokeLinejoin="round" className="fill-none stroke-edge stroke-[1.5]" />
      <circle cx={x} cy={y} r={INSET} className="fill-ink" />
    </svg>
  );
}
