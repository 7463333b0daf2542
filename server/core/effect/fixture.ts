import type { EffectInput } from "@/lib/effect/result";
import type { Adapter } from "./adapter";
import { readIssues } from "./issues";

export const FIXTURE_URL = "fixture:tutorial-issues";

export const fixtureAdapter = (input: EffectInput): Adapter => ({
  notFound: "the fixture is gone",
  first: () => new URL(FIXTURE_URL),
  redirected: () => undefined,
  read({ body }) {
    const entries = readIssues(body.json, input);
    return Array.isArray(entries) ? { entries } : entries;
  },
  bounds: () => "Every issue in the tutorial's fixture, which is simulated inside Assay. No outside system was read.",
});
