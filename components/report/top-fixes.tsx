import type { ReactNode } from "react";
import { formatPoints } from "@/lib/format";
import type { GradeResult } from "@/lib/grade/result";
import { Section } from "../ui/page";
import { Ticked } from "../ui/ticked";

export function TopFixes({ result, actions }: { result: GradeResult; actions: ReactNode }) {
  const fixes = result.fixes.flatMap((id) => result.checks.filter((check) => check.id === id));
  if (fixes.length === 0) return null;
  return (
    <Section id="fixes" title="Fix first" actions={actions}>
      <ol className="grid gap-3 md:auto-cols-fr md:grid-flow-col">
        {fixes.map(({ id, points, summary, fix }) => (
          <li
            key={id}
            className="relative row-span-3 grid min-w-0 grid-rows-subgrid gap-2.5 rounded-lg border bg-surface p-4 text-sm hover:border-edge sm:p-5"
          >
            <p className="flex items-baseline gap-1.5 text-muted">
              <span className="font-serif text-3xl text-accent lining-nums">+{formatPoints(points)}</span>
              {" points"}
              {result.caps.includes(id) && (
                <span className="tag ml-auto self-center border-bad text-bad">Caps the grade</span>
              )}
            </p>
            <h3 className="line-clamp-4 text-[0.9375rem]/snug font-semibold">
              <a
                href={`#check-${id}`}
                className="outline-none after:absolute after:inset-0 after:rounded-lg after:outline-accent focus-visible:after:outline-2 focus-visible:after:outline-solid"
              >
                <Ticked>{summary}</Ticked>
              </a>
            </h3>
            <p className="border-t pt-3 text-muted">
              <Ticked>{fix}</Ticked>
            </p>
          </li>
        ))}
      </ol>
    </Section>
  );
}
