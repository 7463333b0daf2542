import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { dump } from "js-yaml";
import type { Benchmark } from "../benchmark";
import { assayScore, realDocument, redoclyScore } from "../contenders";
import { describeTiming, race } from "../processes";

export const scoreYaml: Benchmark = {
  name: "score-yaml",
  title: "assay score against redocly score, on GitHub's document as YAML",
  async run() {
    const folder = mkdtempSync(join(tmpdir(), "assay-bench-"));
    const file = join(folder, "github.yaml");
    try {
      writeFileSync(file, dump(JSON.parse(readFileSync(await realDocument("GitHub"), "utf8"))));
      const { assay, redocly } = await race({ assay: await assayScore(file), redocly: await redoclyScore(file) });
      return {
        figures: { assay: describeTiming(assay), redocly: describeTiming(redocly) },
        targets: [{ label: "times faster", value: redocly.seconds / assay.seconds, atLeast: 2 }],
      };
    } finally {
      rmSync(folder, { recursive: true });
    }
  },
};
