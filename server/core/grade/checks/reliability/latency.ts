import { fail, pass } from "../../check";
import { noCalls, siteCheck } from "../../live-check";

/** Coarse, so that two runs against one API give the same report. The receipt has each exchange's own time. */
const STEPS_MS = [500, 1000, 2000];

export const latency = siteCheck({
  id: "latency",
  category: "reliability",
  // Scoring it would make grades flicker.
  weight: 0,
  title: "Answers promptly",
  expected: "Half of the calls are answered within 2 seconds.",
  why: "An agent makes its calls one after another, so their delays add up.",
  fix: "Cache or page what is slow to compute.",
  judge(site) {
    const answered = (site.probing?.calls ?? [])
      .flatMap(({ attempts }) => attempts.map(({ reply }) => reply.exchange))
      .filter(({ response }) => response)
      .sort((a, b) => a.ms - b.ms);
    const median = answered[Math.floor((answered.length - 1) / 2)];
    if (!median) return noCalls(site);
    const step = STEPS_MS.find((ms) => median.ms <= ms);
    return step
      ? pass(`Half of the calls were answered within ${step} ms.`)
      : fail("Half of the calls took more than 2 seconds.", { exchange: median, seen: `a median of ${median.ms} ms` });
  },
});
