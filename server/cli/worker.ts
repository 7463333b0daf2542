import { join } from "node:path";
import { Problem } from "@/lib/errors";
import { startRuntime } from "../runtime/runtime";
import { readSettings } from "../runtime/settings";
import { hasOtherSecret } from "../services/monitor-runs/instances";
import { startWorker } from "../worker/start-worker";
import { askedToStop } from "./stop-signal";

export async function worker(): Promise<number> {
  const stopping = askedToStop();
  const runtime = await startRuntime(readSettings(), { jobEntry: join(import.meta.dirname, "job-process.js") });
  try {
    if (await hasOtherSecret(runtime)) {
      throw new Problem(
        "bad-input",
        "This worker's ASSAY_SECRET differs from that of the instances on its database, so it could not open their " +
          "credentials; set it to theirs, which is in the file `secret` of their data folder unless they set it.",
      );
    }
    const stop = await startWorker(runtime);
    process.stdout.write("The worker is ready.\n");
    await stopping;
    await stop();
  } finally {
    await runtime.close();
  }
  // A task that outlasted the grace must not keep the process alive.
  setTimeout(() => process.exit(), 200).unref();
  return 0;
}
