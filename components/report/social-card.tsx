import type { Letter } from "@/lib/grade/rubric";
import { Logo } from "../site/logo";
import { toneOfLetter } from "./grade-tone";
import { LETTER_PUNCH } from "./hallmark";

export const SOCIAL_SIZE = { width: 1200, height: 630 };

// An image has no stylesheet, so these repeat the light theme.
const COLOURS = { paper: "#f8f6f1", ink: "#1d1c19", line: "#e0dbce", accent: "#7d5a12" };
const TONES = { good: "#1c6847", fair: "#9a5b00", bad: "#ac2e22", neutral: "#625e54" };
const LONGEST_TITLE = 72;

interface SocialCardProps {
  title: string;
  caption: string;
  /** Null when not graded; absent on a card that is not about one API. */
  letter?: Letter | null;
}

/** The renderer would download a font for any character that its own lacks. */
function drawable(text: string): string {
  const latin = text.replace(/[^\x20-\x7e·\xc0-\xff]+/g, " ").trim();
  return latin.length > LONGEST_TITLE ? `${latin.slice(0, LONGEST_TITLE)}...` : latin;
}

export function SocialCard({ title, caption, letter }: SocialCardProps) {
  return (
    <div
      tw="flex h-full w-full flex-col justify-between p-18"
      style={{ background: COLOURS.paper, color: COLOURS.ink }}
    >
      <div tw="flex items-center text-5xl">
        <Logo size={56} ink={COLOURS.accent} paper={COLOURS.paper} />
        <span tw="ml-5">Assay</span>
      </div>
      <div tw="flex items-center">
        {letter !== undefined && (
          <div tw="relative mr-14 flex h-64 w-64 items-center justify-center">
            <svg aria-hidden="true" viewBox="0 0 100 100" width={256} height={256} style={{ position: "absolute" }}>
              <path d={LETTER_PUNCH.outer} fill={TONES[toneOfLetter(letter)]} />
              <path d={LETTER_PUNCH.inner} fill="none" stroke={COLOURS.paper} strokeWidth={0.8} />
            </svg>
            <span style={{ fontSize: 140, color: COLOURS.paper }}>{letter ?? "?"}</span>
          </div>
        )}
        <div tw="flex flex-1 flex-col">
          <span style={{ fontSize: title.length > 32 ? 48 : 66, letterSpacing: -2, wordBreak: "break-word" }}>
            {drawable(title)}
          </span>
          <span style={{ fontSize: 28, marginTop: 20, color: TONES.neutral }}>{drawable(caption)}</span>
        </div>
      </div>
      <div tw="flex border-t-2 pt-6 text-2xl" style={{ borderColor: COLOURS.line, color: TONES.neutral }}>
        Every grade comes with a signed receipt that anyone can check.
      </div>
    </div>
  );
}
