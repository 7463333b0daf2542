import { inconclusive, pass, passUnless } from "../../check";
import { callCheck } from "../../live-check";
import type { Attempt } from "../../site/calls/call";

const contradictionsOf = ({ conformance }: Attempt) =>
  conformance.state === "contradicts" ? conformance.contradictions : [];

export const schemaConformance = callCheck({
  id: "schema-conformance",
  category: "reliability",
  weight: 5,
  caps: true,
  title: "Replies match the contract",
  expected: "The status, content type and body of a reply are what the contract documents.",
  why: "Callers are written against the contract, and break where the API departs from it.",
  fix: "Change the reply to match the contract, or the contract to match the reply.",
  failing: ["contradicts its contract", "contradict their contract"],
  judge({ attempts }) {
    const [first = [], second = []] = attempts.map(contradictionsOf);
    const faults = (first.length > 0 ? first : second).map(({ kind, ...fault }) => ({
      ...fault,
      confirmed: [first, second].every((seen) => seen.some((other) => other.kind === kind)),
    }));
    if (faults.length > 0) return passUnless(faults);
    const { conformance, reply } = attempts.find((attempt) => attempt.conformance.state === "conforms") ?? attempts[0];
    return conformance.state === "unknown"
      ? inconclusive(conformance.reason, reply.exchange)
      : pass(undefined, reply.exchange);
  },
});
