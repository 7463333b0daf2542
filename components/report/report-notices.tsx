import type { GradeResult } from "@/lib/grade/result";
import { letterFor } from "@/lib/grade/rubric";
import type { ReportView } from "@/lib/grade/views";
import { Notice } from "../ui/notice";
import { Ticked } from "../ui/ticked";

function CapNotice({ result: { caps, checks, grade, score } }: { result: GradeResult }) {
  if (score === null) return null;
  const earned = letterFor(score);
  if (caps.length === 0) {
    return (
      earned !== grade && (
        <Notice>The score reaches {earned}, but that letter also needs an operation verified live.</Notice>
      )
    );
  }
  return (
    <Notice status="fail" title={earned === grade ? "This API contradicts its own contract" : `Capped at ${grade}`}>
      <p>
        {earned === grade
          ? "It was seen twice, so the letter stays capped whatever the score, until this is mended."
          : `A score of ${score} would earn ${earned}, but the API was seen twice to contradict its own contract.`}
      </p>
      <ul className="mt-1">
        {checks
          .filter(({ id }) => caps.includes(id))
          .map(({ id, summary }) => (
            <li key={id}>
              <a href={`#check-${id}`} className="link line-clamp-2">
                <Ticked>{summary}</Ticked>
              </a>
            </li>
          ))}
      </ul>
    </Notice>
  );
}

export function ReportNotices({ report }: { report: ReportView }) {
  return (
    <>
      <CapNotice result={report.result} />
      {report.result.notices.map((notice) => (
        <Notice key={notice}>
          <Ticked>{notice}</Ticked>
        </Notice>
      ))}
    </>
  );
}
