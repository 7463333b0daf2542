import ipaddr from "ipaddr.js";
import { getDomain } from "tldts";
import { nameOf, parseAddress } from "../transport/address";

const NAT64 = ipaddr.IPv6.parseCIDR("64:ff9b::/96");

/**
 * Who stands behind an address: its registrable domain, its IP address, or its name when it has neither. Nobody can
 * register a name under `localhost`, so each of those is both loopback addresses.
 */
export function sitesOf(url: URL): string[] {
  const name = nameOf(url);
  if (/(^|\.)localhost$/.test(name)) return ["127.0.0.1", "::1"];
  const address = parseAddress(name);
  if (address instanceof ipaddr.IPv6 && address.match(NAT64)) return [address.toByteArray().slice(12).join(".")];
  if (address) return [address.toString()];
  return [getDomain(name, { allowPrivateDomains: true, extractHostname: false, validateHostname: false }) ?? name];
}

export interface Dependence<Item> {
  item: Item;
  /** The earlier item that it shares a site with. */
  on: Item;
  site: string;
}

/** The items that share a site with an earlier one that counts. Those that remain are independent, pair by pair. */
export function dependents<Item>(items: Item[], sitesOfItem: (item: Item) => string[]): Dependence<Item>[] {
  const taken = new Map<string, Item>();
  return items.flatMap((item) => {
    const sites = sitesOfItem(item);
    const site = sites.find((each) => taken.has(each));
    if (site !== undefined) return { item, on: taken.get(site) as Item, site };
    for (const each of sites) taken.set(each, item);
    return [];
  });
}
