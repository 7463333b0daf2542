import { fileOutcome, siteCheck } from "../../live-check";

export const agentsJson = siteCheck({
  id: "agents-json",
  category: "discovery",
  weight: 2,
  ax: 2,
  title: "Publishes a capability card",
  expected: "`/.well-known/agents.json`, an A2A agent card or an AI catalog has a name and an interface.",
  why: "A card tells an agent how to connect without reading prose.",
  fix: 'Serve `/.well-known/agents.json` with a `name` and an interface, such as `"openapi": "/openapi.json"`.',
  judge: ({ card }) => fileOutcome(card),
});
