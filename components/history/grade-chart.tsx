import { formatNumber } from "@/lib/format";
import { BANDS, CAPPED_LETTER, CATEGORIES, CATEGORY_IDS, type CategoryId, letterFor } from "@/lib/grade/rubric";
import type { Column } from "@/lib/history/columns";
import type { Point } from "@/lib/history/schemas";
import { ChartCard } from "../charts/chart-card";
import { LazyLines } from "../charts/lazy-lines";
import type { Series } from "../charts/lines";
import { type PointFacts, TimePlot } from "../charts/time-plot";
import { toneOfLetter } from "../report/grade-tone";
import { cx } from "../ui/cx";

const INK = "var(--color-ink)";
const BAD = "var(--color-bad)";

/** A cap lowers the letter and not the score, so the line alone would not show it. */
const isCapped = (grade: Point["grade"]) =>
  grade !== null && grade.letter === CAPPED_LETTER && letterFor(grade.score) !== grade.letter;

function markOf({ grade }: Point) {
  if (grade?.partial) return { fill: "var(--color-surface)", stroke: INK };
  return isCapped(grade) ? { fill: BAD, stroke: BAD } : undefined;
}

const SCORE: Series = { name: "Score", colour: INK, of: ({ grade }) => grade?.score, mark: markOf };

const TINTED_BANDS = BANDS.map(({ letter, from }, index) => ({
  from,
  to: BANDS[index - 1]?.from ?? 100,
  colour: `var(--color-${toneOfLetter(letter)})`,
}));

const orDash = (score: number | undefined) => (score === undefined ? "–" : formatNumber(score));

const describe = ({ grade, receiptId }: Point): PointFacts => ({
  facts: [
    ["Grade", grade ? `${grade.letter}${grade.partial ? " (partial)" : ""}` : "Not graded"],
    ["Score", orDash(grade?.score)],
  ],
  receiptId: grade?.receiptId ?? receiptId,
});

const describeCategories = (ids: CategoryId[], point: Point): PointFacts["facts"] =>
  ids.map((id) => [CATEGORIES[id].title, orDash(point.grade?.categories[id])]);

function describeFully(point: Point): PointFacts {
  const { facts, receiptId } = describe(point);
  return {
    facts: [...facts, ...describeCategories(CATEGORY_IDS, point), ["Rubric", point.grade?.rubric ?? "–"]],
    receiptId,
  };
}

/** Scores compare only within one version of the rubric. */
function rubricChanges(columns: Column[]) {
  const graded = columns.flatMap(({ left, point }) => (point?.grade ? [{ left, rubric: point.grade.rubric }] : []));
  return graded
    .filter(({ rubric }, index) => index > 0 && rubric !== graded[index - 1]?.rubric)
    .map(({ left, rubric }) => ({ position: left, label: `Rubric ${rubric}` }));
}

function CategoryChart({ id, columns }: { id: CategoryId; columns: Column[] }) {
  const { title } = CATEGORIES[id];
  const grades = columns.flatMap(({ point }) => (point?.grade?.categories[id] === undefined ? [] : [point.grade]));
  const latest = grades.at(-1);
  const score = latest?.categories[id];
  const earliest = grades.find(({ rubric }) => rubric === latest?.rubric)?.categories[id];
  const change = Math.round(((score ?? 0) - (earliest ?? 0)) * 10) / 10;
  return (
    <li className="min-w-0 space-y-1.5">
      <p className="flex items-baseline gap-1.5 text-xs whitespace-nowrap">
        <span className="mr-auto truncate text-muted">{title}</span>
        {change !== 0 && (
          <span className={cx("tabular-nums", change > 0 ? "text-good" : "text-bad")}>
            {change > 0 ? "+" : "−"}
            {formatNumber(Math.abs(change))}
          </span>
        )}
        <span className="text-sm font-medium tabular-nums">{orDash(score)}</span>
      </p>
      <TimePlot
        small
        label={title}
        columns={columns}
        describe={(point) => ({ ...describe(point), facts: describeCategories([id], point) })}
        className="h-14 rounded-xs bg-sunken/50"
      >
        <LazyLines
          columns={columns}
          series={[{ name: "Score", colour: INK, of: ({ grade }) => grade?.categories[id] }]}
          domain={[0, 100]}
          marks={rubricChanges(columns)}
        />
      </TimePlot>
    </li>
  );
}

export function GradeChart({ columns, bucketed }: { columns: Column[]; bucketed: boolean }) {
  const grades = columns.flatMap(({ point }) => (point?.grade ? [point.grade] : []));
  const lowest = Math.min(...grades.map(({ score }) => score));
  // Room below the lowest score keeps the labels apart, and a wobble from being drawn as a cliff.
  const floor = BANDS.find(({ from }) => from < Math.min(lowest - 2, 75))?.from ?? 0;
  const ticks = BANDS.map(({ from }) => from).filter((from) => from >= floor);
  const legend = [
    { title: bucketed ? "Lowest score" : "Score", swatch: "w-4 border-t-2 border-ink" },
    ...(grades.some(({ partial }) => partial)
      ? [{ title: "Partial", swatch: "size-2 rounded-full border-[1.5px] border-ink" }]
      : []),
    ...(grades.some(isCapped) ? [{ title: `Capped at ${CAPPED_LETTER}`, swatch: "size-2 rounded-full bg-bad" }] : []),
  ];
  return (
    <ChartCard title="Grade" legend={legend} columns={columns} describe={describeFully}>
      <TimePlot label="Grade" columns={columns} describe={describe} className="h-56">
        <LazyLines
          columns={columns}
          series={[SCORE]}
          domain={[floor, 100]}
          bands={TINTED_BANDS.filter(({ from }) => from >= floor)}
          axis={{ ticks, format: (from) => `${letterFor(from)}\u00a0${from}` }}
          marks={rubricChanges(columns)}
        />
      </TimePlot>
      <ul aria-label="Score by category" className="grid grid-cols-2 gap-x-5 gap-y-4 pt-5 md:grid-cols-4">
        {CATEGORY_IDS.map((id) => (
          <CategoryChart key={id} id={id} columns={columns} />
        ))}
      </ul>
    </ChartCard>
  );
}
