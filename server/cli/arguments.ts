import { InvalidArgumentError } from "commander";
import { LETTERS, type Letter } from "@/lib/grade/rubric";

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export const wholeNumber =
  (most: number) =>
  (text: string): number => {
    if (!/^\d+$/.test(text) || Number(text) > most)
      throw new InvalidArgumentError(`Give a whole number from 0 to ${most}.`);
    return Number(text);
  };

export function letter(text: string): Letter {
  const known = LETTERS.find((each) => each === text.toUpperCase());
  if (!known) throw new InvalidArgumentError(`Give one of ${LETTERS.join(", ")}.`);
  return known;
}
