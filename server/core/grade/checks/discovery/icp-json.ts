import { fileOutcome, siteCheck } from "../../live-check";

export const icpJson = siteCheck({
  id: "icp-json",
  category: "discovery",
  // One vendor's convention never lowers the letter.
  weight: 0,
  ax: 3,
  title: "Says which agents it is for",
  expected: "`/icp.json` lists at least one agent class.",
  why: "An agent can tell whether the API is meant for it before it spends a call.",
  fix: "Serve `/icp.json` with `agent_classes`, each with an `id`, a `fit` and a `flow`.",
  judge: ({ icp }) => fileOutcome(icp),
});
