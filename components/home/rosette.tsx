import { Logo } from "../site/logo";

const TURNS = Array.from({ length: 24 }, (_, index) => index * 7.5);

/** The engine-turned ground of a certificate, around the mark. */
export function Rosette() {
  return (
    <div className="relative hidden size-88 shrink-0 place-items-center lg:grid">
      <svg
        aria-hidden="true"
        viewBox="-180 -180 360 360"
        strokeWidth={0.5}
        className="absolute fill-none stroke-accent/45"
      >
        <circle r={178} />
        <circle r={172} strokeWidth={5} pathLength={240} strokeDasharray="0.15 1.85" />
        {TURNS.map((turn) => (
          <ellipse key={turn} rx={164} ry={78} transform={`rotate(${turn})`} />
        ))}
        <circle r={72} />
      </svg>
      <Logo size={96} />
    </div>
  );
}
