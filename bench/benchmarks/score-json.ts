import type { Benchmark, Report } from "../benchmark";
import { assayScore, parseOnly, realDocument, redoclyScore } from "../contenders";
import { describeTiming, race } from "../processes";

export const scoreJson: Benchmark = {
  name: "score-json",
  title: "assay score against redocly score, on Stripe's and GitHub's documents",
  async run() {
    const report: Report = { figures: {}, targets: [] };
    for (const name of ["Stripe", "GitHub"] as const) {
      const file = await realDocument(name);
      const times = await race({
        assay: await assayScore(file),
        redocly: await redoclyScore(file),
        "parsing alone": parseOnly(file),
      });
      for (const [who, timing] of Object.entries(times)) report.figures[`${name}, ${who}`] = describeTiming(timing);
      report.targets.push(
        { label: `${name}, times faster`, value: times.redocly.seconds / times.assay.seconds, atLeast: 4 },
        {
          label: `${name}, share of the peer's memory`,
          value: times.assay.megabytes / times.redocly.megabytes,
          atMost: 1,
        },
      );
    }
    return report;
  },
};
