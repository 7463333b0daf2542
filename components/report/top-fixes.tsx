import type { ReactNode } from "react";
import { formatNumber } from "@/lib/format";
import type { GradeResult } from "@/lib/grade/result";
import { Section } from "../ui/page";
import { Ticked } from "../ui/ticked";

export function TopFixes({ result, actions }: { result: GradeResult; actions: ReactNode }) {
  const fixes = result.fixes.flatMap((id) => result.checks.filter((check) => check.id === id));
  if (fixes.length === 0) return null;
  return (
    <Section id="fixes" title="Fix first" actions={actions}>
      <ol className="grid gap-3 md:auto-cols-fr md:grid-flow-col">
        {fixes.map(({ id, points, title, summary, fix }) => (
          <li
            key={id}
            className="relative flex min-w-0 flex-col gap-2 rounded-lg border bg-surface p-4 text-sm hover:border-edge sm:p-5"
          >
            <p className="text-muted">
              <span className="font-serif text-3xl text-accent lining-nums">+{formatNumber(points)}</span>{" "}
              {points === 1 ? "point" : "points"}
            </p>
            <h3 className="text-base/snug font-semibold">
              <a href={`#check-${id}`} className="after:absolute after:inset-0">
                <Ticked>{title}</Ticked>
              </a>
            </h3>
            <p className="line-clamp-3 text-muted">
              <Ticked>{summary}</Ticked>
            </p>
            <p className="mt-1 border-t pt-3">
              <Ticked>{fix}</Ticked>
            </p>
          </li>
        ))}
      </ol>
    </Section>
  );
}
