import { fileOutcome, siteCheck } from "../../live-check";

export const llmsTxt = siteCheck({
  id: "llms-txt",
  category: "discovery",
  weight: 3,
  ax: 1,
  title: "Publishes llms.txt",
  expected: "`/llms.txt` is markdown with an H1 and something to act on.",
  why: "It is the first file that an agent reads to learn what a host offers.",
  fix: "Serve `/llms.txt`: a `# Name` heading, a line on what the API does, and links to its contract and docs.",
  judge: ({ llms }) => fileOutcome(llms),
});
