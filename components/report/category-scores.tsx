import type { GradeResult } from "@/lib/grade/result";
import { CATEGORIES } from "@/lib/grade/rubric";
import { Meter } from "../charts/meter";
import { Card } from "../ui/card";
import { Section } from "../ui/page";
import { toneOfScore } from "./grade-tone";

export function CategoryScores({ categories, mode }: Pick<GradeResult, "categories" | "mode">) {
  const partial = mode === "document" && categories.some(({ score }) => score === null);
  const note = partial ? "What cannot be judged from a document alone is left out of the score." : undefined;
  return (
    <Section id="categories" title="Categories" note={note}>
      <Card>
        <ul className="grid grid-cols-2 gap-x-5 gap-y-6 md:grid-cols-4 md:gap-x-8">
          {categories.map(({ id, score }) => (
            <li key={id}>
              <p className="flex h-7 items-baseline justify-between gap-1 text-sm/7 whitespace-nowrap">
                <span className="font-medium max-sm:text-[0.8125rem]">{CATEGORIES[id].title}</span>
                <span className={score === null ? "text-muted" : "font-serif text-xl/none lining-nums"}>
                  {score ?? <span title="Not judged">n/a</span>}
                </span>
              </p>
              <Meter value={score} tone={toneOfScore(score)} className="mt-1 mb-2" />
              <p className="text-xs text-muted">{CATEGORIES[id].question}</p>
            </li>
          ))}
        </ul>
      </Card>
    </Section>
  );
}
