import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { Problem } from "@/lib/errors";
import { hasOtherSecret } from "../services/monitor-runs/instances";
import { startWorker } from "../worker/start-worker";
import { createFront, type Handler } from "./http/front";
import { drain, listen } from "./http/listen";
import { shareRuntime } from "./request-context";
import { type Runtime, startRuntime } from "./runtime";
import type { Settings } from "./settings";

const RUN_GRACE_MS = 5000;
const REQUEST_GRACE_MS = RUN_GRACE_MS + 1000;

export interface WebAppOptions {
  /** The package's folder, which holds `.next` and `dist`. */
  root: string;
  dev: boolean;
}

async function startNext({ host, port }: Settings, { root, dev }: WebAppOptions) {
  // React and Next choose their builds by this as they load.
  Object.assign(process.env, { NODE_ENV: dev ? "development" : "production", NEXT_TELEMETRY_DISABLED: "1" });
  const { default: next } = await import("next");
  const app = next({ dev, dir: root, hostname: host, port });
  await app.prepare();
  return app;
}

/** Resolves once the app answers, with the function that stops it. */
export async function startWebApp(settings: Settings, options: WebAppOptions): Promise<() => Promise<void>> {
  const { root, dev } = options;
  if (!dev && !existsSync(join(root, ".next", "BUILD_ID"))) {
    throw new Problem("unavailable", "The web app has not been built; run `npm run build` first.");
  }

  // The port is taken first, so that its being in use is told at once. Early requests wait for the rest.
  let open: (front: Handler) => void = () => {};
  const front = new Promise<Handler>((resolve) => {
    open = resolve;
  });
  const server = createServer(async (request, response) => (await front)(request, response));
  // Longer than a load balancer's own, or it may reuse a connection just as we close it.
  server.keepAliveTimeout = 65_000;
  await listen(server, settings);

  let runtime: Runtime | undefined;
  try {
    runtime = await startRuntime(settings, { jobEntry: join(root, "dist", "job-process.js") });
    shareRuntime(runtime);
    const app = await startNext(settings, options);
    open(createFront(runtime, app.getRequestHandler(), { dev }));
    if (await hasOtherSecret(runtime)) {
      runtime.log.warn(
        "ASSAY_SECRET differs from the last instance's: what that one stored as a secret cannot be opened",
      );
    }
    const stopWorker = await startWorker(runtime);
    const { background, finishRuns, close } = runtime;
    return async () => {
      // As background work, so that its grades keep their job processes through the grace.
      background.add(stopWorker());
      await Promise.all([drain(server, dev ? 0 : REQUEST_GRACE_MS), finishRuns(RUN_GRACE_MS)]);
      await app.close();
      await close();
    };
  } catch (error) {
    await drain(server, 0);
    await runtime?.close();
    throw error;
  }
}
