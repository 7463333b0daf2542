import type { RuleSettings } from "@/lib/alerts/rules";
import { type Letter, reaches } from "@/lib/grade/rubric";
import { DAY_SECONDS, type Rule, SETTLE_DAYS } from "./rule";

type Mark = [letter: Letter, score: number];

interface Memory {
  rubric: string;
  /** The best grade so far. It never follows a fall, so a slow slide adds up. */
  baseline: Mark;
  /** During an incident: the last fall that was told, and the grade as it now stands. */
  fallen?: { to: Mark; at: number; now: Mark };
  /** Set while the API has had only partial grades, of which the baseline is then the latest that lost no check. */
  partial?: true;
}

// The letter comes first, because a cap lowers it without lowering the score.
const better = (a: Mark, b: Mark): Mark => ((a[0] === b[0] ? a[1] >= b[1] : reaches(a[0], b[0])) ? a : b);

const fell = (from: Mark, to: Mark, points: number): boolean =>
  from[0] === to[0] ? from[1] - to[1] >= points - 1e-9 : reaches(from[0], to[0]);

const shown = ([letter, score]: Mark) => `${letter} (${score})`;

export const regression: Rule<RuleSettings["regression"], Memory> = {
  observe({ reading: { grade, changes }, memory, at }, { points }) {
    if (!grade) return { memory };
    const { rubric } = grade;
    const now: Mark = [grade.letter, grade.score];
    const lost = changes.filter(({ type }) => type === "check-lost").map(({ text }) => text);
    const partial = grade.partial || undefined;
    if (partial && memory && !memory.partial) return { memory };
    // Obstacles come and go, so between partial grades only a fall that lost a check is the API's doing.
    if (memory?.partial && !memory.fallen && lost.length === 0) return { memory: { rubric, baseline: now, partial } };
    if (memory?.rubric !== rubric) {
      const lines = [`Grades compare only within one rubric, so ${shown(now)} is the new baseline.`];
      return { memory: { rubric, baseline: now, partial }, finding: { says: "over", reason: "rubric", lines } };
    }

    const { baseline, fallen } = memory;
    const held = fallen && { ...fallen, now };
    if (!fell(baseline, now, points)) {
      const lines = [`The grade is back at ${shown(now)}.`];
      return { memory: { ...memory, baseline: better(baseline, now), fallen: held }, finding: { says: "good", lines } };
    }
    if (!fallen || (fell(fallen.to, now, points) && (!partial || lost.length > 0))) {
      const lines = [`The grade fell from ${shown(fallen?.to ?? baseline)} to ${shown(now)}.`, ...lost];
      return { memory: { ...memory, fallen: { to: now, at, now } }, finding: { says: "news", lines } };
    }
    if (at - fallen.at >= SETTLE_DAYS * DAY_SECONDS) {
      const lines = [`The grade has not recovered in ${SETTLE_DAYS} days, so ${shown(now)} is the new baseline.`];
      return { memory: { rubric, baseline: now, partial }, finding: { says: "over", reason: "settled", lines } };
    }
    return { memory: { ...memory, fallen: held }, finding: { says: "bad", lines: [] } };
  },
  afterClosing: ({ baseline, fallen, ...rest }, reason) => ({
    ...rest,
    baseline: reason === "accepted" && fallen ? fallen.now : baseline,
  }),
};
