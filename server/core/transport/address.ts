import ipaddr from "ipaddr.js";

export type Address = ipaddr.IPv4 | ipaddr.IPv6;

export type AddressKind =
  "public" | "loopback" | "private" | "link-local" | "cloud metadata" | "multicast" | "unspecified" | "reserved";

const KIND_OF_RANGE: Record<string, AddressKind> = {
  unicast: "public",
  loopback: "loopback",
  private: "private",
  uniqueLocal: "private",
  carrierGradeNat: "private",
  linkLocal: "link-local",
  multicast: "multicast",
  unspecified: "unspecified",
};

/** Azure's 168.63.129.16 lies in public space; the others are listed for a clearer refusal. */
const METADATA = new Set(["169.254.169.254", "169.254.170.2", "100.100.100.200", "168.63.129.16", "fd00:ec2::254"]);
const GLOBAL_UNICAST = ipaddr.IPv6.parseCIDR("2000::/3");
const NAT64 = ipaddr.IPv6.parseCIDR("64:ff9b::/96");

/** Reads any spelling, bracketed or not. An IPv4-mapped address becomes the IPv4 address that it reaches. */
export function parseAddress(text: string): Address | undefined {
  const bare = text.replace(/^\[(.*)\]$/, "$1");
  return ipaddr.isValid(bare) ? ipaddr.process(bare) : undefined;
}

export function addressKind(address: Address): AddressKind {
  if (METADATA.has(address.toString())) return "cloud metadata";
  const kind = KIND_OF_RANGE[address.range()] ?? "reserved";
  if (address instanceof ipaddr.IPv4) return kind;
  // On an IPv6-only network every IPv4 host resolves into this prefix, so what it carries decides.
  if (address.match(NAT64)) return addressKind(ipaddr.fromByteArray(address.toByteArray().slice(12)));
  return kind === "public" && !address.match(GLOBAL_UNICAST) ? "reserved" : kind;
}

/** A URL's host name, without the trailing dot that spells the same name. */
export const nameOf = (url: URL): string => url.hostname.replace(/\.$/, "");

export const portOf = (url: URL): number => Number(url.port || (url.protocol === "https:" ? 443 : 80));
