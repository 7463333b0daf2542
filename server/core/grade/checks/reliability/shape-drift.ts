import { inconclusive, notApplicable, pass, passUnless } from "../../check";
import { callCheck } from "../../live-check";
import { driftBetween } from "./drift";

export const shapeDrift = callCheck({
  id: "shape-drift",
  category: "reliability",
  weight: 2,
  title: "Replies keep their shape",
  expected: "The same call made twice keeps its types and its required fields.",
  why: "Code that worked on the first reply breaks on the second when a field changes type or vanishes.",
  fix: "Give each field one type, and always send the required ones.",
  failing: ["changes shape between calls", "change shape between calls"],
  judge({ attempts: [first, second] }) {
    const unheard = [first, second].find((attempt) => attempt?.doubt ?? attempt?.reply.obstacle);
    if (unheard) return inconclusive((unheard.doubt ?? unheard.reply.obstacle) as string, unheard.reply.exchange);
    if (!second || [first, second].some(({ reply }) => !reply.succeeded || reply.json === undefined)) {
      return notApplicable("No operation gave JSON twice.");
    }
    const { exchange } = second.reply;
    const faults = driftBetween(first.reply.json, second.reply.json, first.schema).map(({ at, before, after }) => ({
      message: `${at || "The body"} was ${before} in one reply and ${after} in the next.`,
      at,
      expected: before,
      seen: after,
      exchange,
    }));
    return faults.length > 0 ? passUnless(faults) : pass(undefined, exchange);
  },
});
