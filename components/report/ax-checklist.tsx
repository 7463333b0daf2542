import type { GradeResult } from "@/lib/grade/result";
import { Card } from "../ui/card";
import { Section } from "../ui/page";
import { StatusMark } from "../ui/status-mark";
import { Ticked } from "../ui/ticked";

export function AxChecklist({ ax, checks }: Pick<GradeResult, "ax" | "checks">) {
  if (!ax) return null;
  return (
    <Section
      id="ax"
      title="Agent experience (AX)"
      note={`${ax.points} of ${ax.items.length} points. This checklist is a view of the same checks, and adds nothing to the score.`}
    >
      <Card>
        <ol className="gap-8 text-sm md:columns-2">
          {ax.items.map(({ number, check, earned }) => (
            <li key={number} className="flex break-inside-avoid gap-3 py-1.5">
              <StatusMark
                status={earned ? "pass" : "waiting"}
                label={earned ? "Earned" : "Not earned"}
                className="mt-0.5"
              />
              <span className="w-4 shrink-0 text-right whitespace-nowrap text-muted tabular-nums">{number}</span>
              <a href={`#check-${check}`} className="hover:underline">
                <Ticked>{checks.find(({ id }) => id === check)?.title ?? check}</Ticked>
              </a>
            </li>
          ))}
        </ol>
      </Card>
    </Section>
  );
}
