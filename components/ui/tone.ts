export type Tone = "good" | "fair" | "bad" | "neutral";

/** Shapes take their colour from `currentColor`, so one class tints text, bars and marks alike. */
export const TONE_TEXT: Record<Tone, string> = {
  good: "text-good",
  fair: "text-fair",
  bad: "text-bad",
  neutral: "text-muted",
};
