import { statSync } from "node:fs";
import type { Benchmark } from "../benchmark";
import { assayScore, realDocument } from "../contenders";
import { describeTiming, race } from "../processes";

export const scoreLarge: Benchmark = {
  name: "score-large",
  title: "assay score on Microsoft Graph beta (47 MB), against itself on GitHub's document",
  async run() {
    const [graphFile, githubFile] = [await realDocument("Graph beta"), await realDocument("GitHub")];
    const { graph, github } = await race({ graph: await assayScore(graphFile), github: await assayScore(githubFile) });
    const perByte = graph.seconds / statSync(graphFile).size / (github.seconds / statSync(githubFile).size);
    return {
      figures: { "Graph beta": describeTiming(graph), GitHub: describeTiming(github) },
      targets: [
        { label: "peak memory, MB", value: graph.megabytes, atMost: 1500 },
        { label: "time per megabyte, as a share of GitHub's", value: perByte, atMost: 1 },
      ],
    };
  },
};
