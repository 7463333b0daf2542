import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import type { Database } from "@/db/client";
import type { Gateway } from "../billing/x402/gateway";
import type { Signer } from "../core/signing";
import { createTransport } from "../core/transport/transport";
import type { Transport } from "../core/transport/types";
import { JobPool } from "../worker/job-pool";
import { Background } from "./background";
import { connectDatabase } from "./database";
import { createLog } from "./log";
import { openMail, type SendMail } from "./mail";
import type { Settings } from "./settings";
import { openSigningKey } from "./signing-key";
import { openVault, type Vault } from "./vault";

/** All that a use case may depend on. A process has one. */
export interface Runtime {
  settings: Settings;
  log: Logger;
  db: Database;
  /** Of the private database too. It may hold a password. */
  databaseUrl: string;
  jobs: JobPool;
  background: Background;
  signer(): Promise<Signer>;
  vault: Vault;
  /** Undefined when no SMTP server is set. */
  sendMail: SendMail | undefined;
  transport: Transport;
  /** Undefined when x402 is off. */
  x402: Gateway | undefined;
  now(): Date;
  /** Gives runs under way this long to end, and leaves the rest for another process to take over. */
  finishRuns(graceMs: number): Promise<void>;
  close(): Promise<void>;
}

export async function startRuntime(
  settings: Settings,
  { jobEntry, now = () => new Date() }: { jobEntry: string; now?: () => Date },
): Promise<Runtime> {
  const log = createLog(settings.logLevel);
  const x402 =
    settings.x402 &&
    (await import("../billing/x402/gateway")).openGateway(settings.x402, settings.jobs.deadlineSeconds);
  const signer = await openSigningKey(settings);
  const vault = await openVault(settings);
  const sendMail = await openMail(settings);
  const database = await connectDatabase(settings, log);
  const jobs = new JobPool({ ...settings.jobs, entry: jobEntry });
  const transport = createTransport({ allow: settings.allowHosts, unrelatedRuns: true });
  const background = new Background(log);

  async function finishRuns(graceMs: number): Promise<void> {
    await Promise.race([background.settled(), sleep(graceMs, undefined, { ref: false })]);
    await jobs.close();
  }

  async function close(): Promise<void> {
    await jobs.close();
    await background.settled();
    await transport.close();
    await database.close();
  }

  return {
    settings,
    log,
    db: database.db,
    databaseUrl: database.url,
    jobs,
    background,
    signer,
    vault,
    sendMail,
    transport,
    x402,
    now,
    finishRuns,
    close,
  };
}
