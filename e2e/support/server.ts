import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { COMMAND } from "@/scripts/root.mjs";
import { removeDataDir, temporaryDataDir } from "./temporary-folder";

export type RunningServer = { url: string; dataDir: string; stop(signal?: NodeJS.Signals): Promise<void> };

const START_DEADLINE_MS = 90_000;

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

/** `assay serve` on the production build, with a data folder of its own, allowed to probe loopback. */
export async function startServer(settings: Record<string, string> = {}): Promise<RunningServer> {
  const dataDir = temporaryDataDir();
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  // The developer's own database and settings must never be used.
  const inherited = Object.entries(process.env).filter(([name]) => !/^(ASSAY_|X402_|STRIPE_|DATABASE_URL$)/.test(name));
  const child = spawn(process.execPath, [COMMAND, "serve"], {
    stdio: ["ignore", "ignore", "inherit"],
    env: {
      ...Object.fromEntries(inherited),
      NODE_ENV: "production",
      HOST: "127.0.0.1",
      PORT: String(port),
      ASSAY_DATA_DIR: dataDir,
      ASSAY_ALLOW_HOSTS: "127.0.0.1",
      ...settings,
    },
  });
  const exited = once(child, "exit");
  const stop = async (signal?: NodeJS.Signals) => {
    child.kill(signal);
    await exited;
    await removeDataDir(dataDir);
  };
  const deadline = Date.now() + START_DEADLINE_MS;
  while (!(await fetch(`${url}/health`).catch(() => undefined))?.ok) {
    if (child.exitCode !== null || child.signalCode !== null || Date.now() > deadline) {
      await stop();
      throw new Error("`assay serve` did not become healthy.");
    }
    await sleep(100);
  }
  return { url, dataDir, stop };
}
