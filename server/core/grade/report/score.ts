import { CATEGORIES, CATEGORY_IDS, type CategoryId } from "@/lib/grade/rubric";

/** A check's part in the score: `share` of its weight is earned. */
export interface Mark {
  category: CategoryId;
  weight: number;
  share: number;
}

function weightedMean(parts: { weight: number; share: number }[]): number | undefined {
  const total = parts.reduce((sum, { weight }) => sum + weight, 0);
  return total > 0 ? parts.reduce((sum, { weight, share }) => sum + weight * share, 0) / total : undefined;
}

/** From 0 to 1; undefined when nothing in the category was judged. */
export function categoryShare(
  category: CategoryId,
  marks: Mark[],
  forfeited: readonly CategoryId[],
): number | undefined {
  return forfeited.includes(category) ? 0 : weightedMean(marks.filter((mark) => mark.category === category));
}

/** From 0 to 100, unrounded. A category with nothing judged is left out, not scored 0. */
export function scoreOf(marks: Mark[], forfeited: readonly CategoryId[]): number {
  const categories = CATEGORY_IDS.flatMap((category) => {
    const share = categoryShare(category, marks, forfeited);
    return share === undefined ? [] : { weight: CATEGORIES[category].weight, share };
  });
  return 100 * (weightedMean(categories) ?? 0);
}
