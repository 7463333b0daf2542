import type { ReactNode } from "react";
import type { Letter } from "@/lib/grade/rubric";
import { cx } from "../ui/cx";
import { TONE_TEXT } from "../ui/tone";
import { toneOfLetter } from "./grade-tone";

/** In a box of 100 by 100. */
export const LETTER_PUNCH = {
  outer: "M18 0h64l18 18v64l-18 18H18L0 82V18Z",
  inner: "M20 5h60l15 15v60L80 95H20L5 80V20Z",
};

/** In a box of 80 by 60. As on silver, each figure has a punch of its own shape. */
export const FIGURE_PUNCHES = {
  oval: "M1 30a39 29 0 1 0 78 0 39 29 0 1 0-78 0Z",
  hexagon: "M16 2h48l15 28-15 28H16L1 30Z",
  shield: "M5 2h70v32c0 14-21 18-35 25C26 52 5 48 5 34Z",
};

export function LetterPunch({ letter, className }: { letter: Letter | null; className: string }) {
  return (
    <svg
      role="img"
      aria-label={letter ? `Grade ${letter}` : "Not graded"}
      viewBox="0 0 100 100"
      className={cx("shrink-0", TONE_TEXT[toneOfLetter(letter)], className)}
    >
      <path d={LETTER_PUNCH.outer} fill="currentColor" />
      <path d={LETTER_PUNCH.inner} strokeWidth={0.8} className="fill-none stroke-surface" />
      <text x={50} y={70} textAnchor="middle" fontSize={60} className="fill-surface font-serif">
        {letter?.[0] ?? "?"}
        {letter === "A+" && (
          <tspan dx={-4} dy={-19} fontSize={34}>
            +
          </tspan>
        )}
      </text>
    </svg>
  );
}

interface FigurePunchProps {
  shape: keyof typeof FIGURE_PUNCHES;
  name: ReactNode;
  value: number | null;
  unit: string;
}

/** One term of a description list. */
export function FigurePunch({ shape, name, value, unit }: FigurePunchProps) {
  return (
    <div className="flex flex-col-reverse items-center justify-end gap-2">
      <dt className="text-center text-xs text-muted">{name}</dt>
      <dd className="relative grid h-16 w-22 place-items-center font-serif text-[1.7rem] whitespace-nowrap lining-nums">
        <svg aria-hidden="true" viewBox="0 0 80 60" className="absolute size-full fill-paper stroke-edge">
          <path d={FIGURE_PUNCHES[shape]} />
        </svg>
        <span className="relative">
          {value ?? "–"}
          {value !== null && <span className="font-sans text-xs text-muted">{unit}</span>}
        </span>
      </dd>
    </div>
  );
}
