import type { Finding, GradeResult } from "@/lib/grade/result";
import { type Letter, reaches } from "@/lib/grade/rubric";
import type { GradeRun } from "@/server/core/grade/request";
import { GRADE_JUDGE } from "@/server/core/grade/version";
import { markdownText, plain } from "@/server/core/render/escape";
import { gradeMarkdown } from "@/server/core/render/grade-markdown";
import { gradeText } from "@/server/core/render/grade-text";
import { findingLine, gradeJunit } from "@/server/core/render/junit-grade";
import { type Baseline, noveltyOf, readBaseline } from "./baseline";
import { type ReporterOptions, Reporters } from "./reporters";

export interface GradeOutputOptions extends ReporterOptions {
  minGrade?: Letter;
  minScore?: number;
  baseline?: string;
}

interface Gate {
  /** Why it failed. */
  complaint?: string;
  notes: string[];
  fresh?: Map<string, Finding[]>;
}

const NEW_FINDINGS_SHOWN = 20;

function shortfallsOf({ grade, score }: GradeResult, { minGrade, minScore = 0 }: GradeOutputOptions) {
  return [
    grade && minGrade && !reaches(grade, minGrade) ? `The grade ${grade} is below --min-grade ${minGrade}.` : undefined,
    score !== null && score < minScore ? `The score ${score} is below --min-score ${minScore}.` : undefined,
  ];
}

function gateOf(result: GradeResult, options: GradeOutputOptions, baseline: Baseline | undefined): Gate {
  const shortfalls = shortfallsOf(result, options);
  if (result.notGraded || !baseline) return { complaint: result.notGraded ?? shortfalls.find(Boolean), notes: [] };
  const { fresh, uncompared } = noveltyOf(result, baseline);
  const lines = [...fresh].flatMap(([id, findings]) =>
    findings.map((finding) => `New: ${id} · ${findingLine(finding)}`),
  );
  const missedBefore = shortfallsOf(baseline, options);
  const { length } = lines;
  return {
    fresh,
    complaint:
      length > 0
        ? `${length} ${length === 1 ? "finding is" : "findings are"} new since the baseline.`
        : shortfalls.find((shortfall, index) => shortfall && !missedBefore[index]),
    notes: [
      ...(length > 0 ? lines.slice(0, NEW_FINDINGS_SHOWN) : ["No finding is new since the baseline."]),
      ...shortfalls.flatMap((shortfall, index) =>
        shortfall && missedBefore[index] ? `${shortfall} So was the baseline's.` : [],
      ),
      ...(uncompared > 0
        ? [`Not compared, because the baseline did not call their operations: ${uncompared} findings.`]
        : []),
    ],
  };
}

/** Makes a grade, reports it, and gives the exit code. `document` is the file that it reads, if any. */
export async function reportGrade(
  { mode, document }: { mode: GradeResult["mode"]; document: string | undefined },
  options: GradeOutputOptions,
  work: (baseline: Baseline | undefined) => Promise<GradeRun>,
): Promise<number> {
  const reporters = new Reporters(options, [document, options.baseline]);
  const { run, baseline } = await reporters.during(async () => {
    const baseline = options.baseline === undefined ? undefined : await readBaseline(options.baseline, mode);
    return { baseline, run: await work(baseline) };
  });
  const { result } = run;
  const { complaint, notes, fresh } = gateOf(result, options, baseline);
  const ofGate = [...notes, ...(complaint && !result.notGraded ? [complaint] : [])];
  const quoted = ofGate.map((line) => `> ${markdownText(line)}\n\n`).join("");
  await reporters.publish(
    {
      text: ({ colour }) => gradeText(result, colour),
      md: () => quoted + gradeMarkdown(result),
      json: ({ indent }) => JSON.stringify(result, null, indent),
      junit: () => gradeJunit(result, complaint, fresh),
    },
    { ...run, kind: "grade", judge: GRADE_JUDGE },
  );
  for (const line of result.notGraded && !reporters.isOnScreen ? [result.notGraded] : ofGate)
    process.stderr.write(`assay: ${plain(line)}\n`);
  return complaint === undefined ? 0 : result.notGraded ? 3 : 1;
}
