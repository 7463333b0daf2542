import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { isSampleHost } from "@/lib/grade/samples";
import { parseTarget } from "@/lib/grade/target";
import { parseAddress } from "../../core/transport/address";
import type { Standing, Transport } from "../../core/transport/types";

const LOOK_UPS_AT_ONCE = 4;
const LOOK_UP_MS = 2000;

/** What the guard made of an address. */
export type Reach = (address: string) => Standing;

function originsOf(address: string): string[] {
  const { scheme, host } = parseTarget(address);
  if (isSampleHost(host)) return [];
  return (scheme ? [scheme] : ["https", "http"]).map((each) => `${each}://${host}`);
}

export function needsDns(origin: string): boolean {
  const { hostname } = new URL(origin);
  return !parseAddress(hostname) && !/(^|\.)localhost$/.test(hostname);
}

/**
 * Asks the guard about each origin once. A name that DNS has not answered for in time is not refused: the guard
 * judges every connection anyway, and thousands of names must not hold up a save.
 */
export async function lookUp(transport: Transport, addresses: string[]): Promise<Reach> {
  const origins = [...new Set(addresses.flatMap(originsOf))];
  const standings = new Map<string, Standing>();
  const check = async (origin: string) => void standings.set(origin, await transport.check(new URL(origin)));
  await Promise.all(origins.filter((origin) => !needsDns(origin)).map(check));

  const inTurn = pLimit(LOOK_UPS_AT_ONCE);
  await Promise.race([inTurn.map(origins.filter(needsDns), check), sleep(LOOK_UP_MS, undefined, { ref: false })]);
  inTurn.clearQueue();

  // With no scheme it means https, or http where only that is allowed.
  return (address) => {
    const found = originsOf(address).flatMap((origin) => standings.get(origin) ?? []);
    return found.find(({ isAllowed }) => isAllowed) ?? found[0] ?? { isAllowed: false };
  };
}
