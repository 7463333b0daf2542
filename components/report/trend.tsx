import { formatCount, formatDate } from "@/lib/format";
import type { ReportView } from "@/lib/grade/views";
import { Sparkline } from "../charts/sparkline";

function describe(change: number): string {
  if (change === 0) return "No change in score";
  return `${change > 0 ? "Up" : "Down"} ${formatCount(Math.abs(change), "point")}`;
}

export function Trend({ trend }: Pick<ReportView, "trend">) {
  const [previous, latest] = [trend.at(-2), trend.at(-1)];
  if (!previous || !latest) return <p className="text-sm text-muted">No earlier grade to compare with.</p>;
  const scores = trend.map(({ score }) => score);
  return (
    <div className="flex items-center gap-3 text-sm">
      <Sparkline label={`Scores, oldest first: ${scores.join(", ")}`} values={scores} minSpan={20} />
      <p>
        <span className="block font-medium">{describe(latest.score - previous.score)}</span>
        <a href={`/compare?from=${previous.receiptId}&to=${latest.receiptId}`} className="link text-muted">
          Compare with {previous.grade}, {formatDate(previous.issuedAt)}
        </a>
      </p>
    </div>
  );
}
