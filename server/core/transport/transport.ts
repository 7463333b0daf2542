import { Resolver } from "node:dns/promises";
import { speaksTls } from "./dial";
import { errorCode } from "./failure";
import { Guard } from "./guard";
import { Lifetimes } from "./lifetimes";
import { Origins } from "./origins";
import { Pauses } from "./pauses";
import { openRun } from "./run";
import type { Transport, TransportOptions } from "./types";

/** For each origin. The second has room for a host's 600 monitor requests a minute if all of them hang. */
const MAX_IN_FLIGHT = { oneRun: 8, unrelatedRuns: 256 };

async function schemeFor(host: string, guard: Guard): Promise<"http" | "https"> {
  if (!URL.canParse(`http://${host}`)) return "https";
  const plain = new URL(`http://${host}`);
  if (guard.isBundled(plain)) return "http";
  if (!guard.allowsPrivateHosts) return "https";
  const plainRoute = await guard.route(plain).catch(() => undefined);
  if (!plainRoute?.isPrivate) return "https";
  const secure = new URL(`https://${host}`);
  const secureRoute = await guard.route(secure).catch(() => undefined);
  return secureRoute && (await speaksTls(secure, secureRoute)) ? "https" : "http";
}

const systemText = (name: string) => new Resolver({ timeout: 3000, tries: 2 }).resolveTxt(name);

const textRecords = (name: string, { resolveText = systemText }: TransportOptions) =>
  resolveText(name).then(
    (records) => records.map((pieces) => pieces.join("")),
    (error: unknown) => (/^(ENOTFOUND|ENODATA|EBADNAME)$/.test(errorCode(error)) ? [] : undefined),
  );

/** Throws a Problem for a bad `allow` entry. Runs share its connections, its limit per origin and its pauses. */
export function createTransport(options: TransportOptions = {}): Transport {
  const guard = new Guard(options);
  const origins = new Origins(guard, options.unrelatedRuns ? MAX_IN_FLIGHT.unrelatedRuns : MAX_IN_FLIGHT.oneRun);
  const pauses = new Pauses(options.unrelatedRuns === true);
  const lifetimes = new Lifetimes();
  return {
    open: (run) => lifetimes.bound(run.signal, (signal) => openRun(run, { origins, pauses, signal })),
    schemeFor: (host) => schemeFor(host, guard),
    check: (url) => guard.check(url),
    textRecords: (name) => textRecords(name, options),
    async close() {
      lifetimes.endAll();
      origins.close();
    },
  };
}
