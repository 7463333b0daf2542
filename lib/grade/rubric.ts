/** Raised whenever a weight, a band or the set of checks changes: grades compare only within one version. */
export const RUBRIC_VERSION = "1";

export const CATEGORIES = {
  discovery: { title: "Discovery", weight: 15, question: "Can an agent find the API and its contract?" },
  access: { title: "Access", weight: 10, question: "Can it get in, or learn how to?" },
  schemas: { title: "Schemas", weight: 15, question: "Is the contract valid and typed?" },
  documentation: { title: "Documentation", weight: 10, question: "Does it say what things are for?" },
  consistency: { title: "Consistency", weight: 5, question: "Does one operation teach the next?" },
  errors: { title: "Errors", weight: 15, question: "Can a caller tell what went wrong?" },
  "agent-usability": { title: "Agent usability", weight: 15, question: "Do calls and replies fit an agent's context?" },
  reliability: { title: "Reliability", weight: 15, question: "Does it do what its contract says?" },
} as const;

export type CategoryId = keyof typeof CATEGORIES;
export const CATEGORY_IDS = Object.keys(CATEGORIES) as CategoryId[];

/** Best first, each with the least score that earns it. */
export const BANDS = [
  { letter: "A+", from: 97 },
  { letter: "A", from: 90 },
  { letter: "B", from: 75 },
  { letter: "C", from: 60 },
  { letter: "D", from: 45 },
  { letter: "F", from: 0 },
] as const;

export type Letter = (typeof BANDS)[number]["letter"];
export const LETTERS: Letter[] = BANDS.map(({ letter }) => letter);

/** The best letter for an API that was twice seen to contradict its own contract. */
export const CAPPED_LETTER: Letter = "C";
/** The best letter when no operation was verified live. */
export const UNVERIFIED_LETTER: Letter = "A";

export const letterFor = (score: number): Letter => BANDS.find(({ from }) => score >= from)?.letter ?? "F";

export const reaches = (letter: Letter, floor: Letter): boolean => LETTERS.indexOf(letter) <= LETTERS.indexOf(floor);
