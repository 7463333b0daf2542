import { formatCount } from "@/lib/format";

const SLOTS = 30;
const STEP = 5;

/** Height tells them apart as well as colour: a failed run stands out above the others. */
const BARS = [
  { letter: " ", top: 16, className: "stroke-line" },
  { letter: "u", top: 7, className: "stroke-good/75" },
  { letter: "i", top: 13, className: "stroke-edge" },
  { letter: "d", top: 0, className: "stroke-bad" },
];

function describe(recent: string): string {
  if (recent === "") return "No runs yet";
  const count = (letter: string) => recent.split(letter).length - 1;
  const unsure = count("i") > 0 ? `, ${count("i")} inconclusive` : "";
  return `Last ${formatCount(recent.length, "run")}: ${count("u")} up, ${count("d")} down${unsure}`;
}

/** The newest run is on the right. One path for each outcome keeps a page of these small. */
export function RecentRuns({ recent }: { recent: string }) {
  const slots = [...recent.slice(-SLOTS).padStart(SLOTS)];
  return (
    <svg role="img" viewBox={`0 0 ${SLOTS * STEP} 20`} strokeWidth={STEP - 2} className="h-5 w-37.5 shrink-0">
      <title>{describe(recent)}</title>
      {BARS.map(({ letter, top, className }) => {
        const path = slots.map((slot, index) => (slot === letter ? `M${index * STEP + 2.5} ${top}V20` : "")).join("");
        return path && <path key={letter} d={path} className={className} />;
      })}
    </svg>
  );
}
