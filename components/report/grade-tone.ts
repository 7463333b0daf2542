import { type Letter, letterFor, reaches } from "@/lib/grade/rubric";
import type { Tone } from "../ui/tone";

export function toneOfLetter(letter: Letter | null): Tone {
  if (letter === null) return "neutral";
  if (reaches(letter, "B")) return "good";
  return reaches(letter, "C") ? "fair" : "bad";
}

export const toneOfScore = (score: number | null): Tone => toneOfLetter(score === null ? null : letterFor(score));
