import { dirname } from "node:path";
import { readSettings } from "../runtime/settings";
import { startWebApp } from "../runtime/web-app";
import { askedToStop } from "./stop-signal";

export async function serve({ dev = false }: { dev?: boolean }): Promise<number> {
  const settings = readSettings();
  const stopping = askedToStop();
  // Every file of the built command lies directly in `dist`.
  const stop = await startWebApp(settings, { root: dirname(import.meta.dirname), dev });
  process.stdout.write(`Assay is ready at ${settings.url}\n`);
  await stopping;
  await stop();
  // Next leaves timers and watchers behind that would keep the process alive.
  setTimeout(() => process.exit(), 200).unref();
  return 0;
}
