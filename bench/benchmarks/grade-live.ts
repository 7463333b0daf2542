import type { Benchmark } from "../benchmark";
import { assay } from "../contenders";
import { describeTiming, race } from "../processes";
import { DELAY_MS, PATHS, startSlowApi } from "../slow-api";

const BARE_LOOP = `
  for (let sent = 0; sent < 29; sent++) await (await fetch(process.argv[1])).arrayBuffer();
  console.log("done");`;

export const gradeLive: Benchmark = {
  name: "grade-live",
  title: `assay grade on ${PATHS.length} operations that reply after ${DELAY_MS} ms, against 29 requests in a row`,
  async run() {
    const api = await startSlowApi();
    try {
      const { grade, loop } = await race({
        grade: await assay("grade", api.url),
        loop: { args: ["--input-type=module", "-e", BARE_LOOP, `${api.url}/openapi.json`], proof: /done/ },
      });
      const probed = PATHS.filter((path) => api.requested.includes(path)).length;
      if (probed === 0) throw new Error("The grade probed no operation.");
      return {
        figures: {
          assay: describeTiming(grade),
          "bare loop": describeTiming(loop),
          "operations probed, over all runs": `${probed} of ${PATHS.length}`,
        },
        targets: [{ label: "times faster", value: loop.seconds / grade.seconds, atLeast: 2.4 }],
      };
    } finally {
      api.stop();
    }
  },
};
