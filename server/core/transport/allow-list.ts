import ipaddr from "ipaddr.js";
import { Problem } from "@/lib/errors";
import { type Address, nameOf, parseAddress } from "./address";

interface Entry {
  name?: string;
  range?: [Address, number];
  /** Every port unless given. */
  port?: number;
}

export interface AllowList {
  isEmpty: boolean;
  hasName(name: string, port: number): boolean;
  hasAddress(address: Address, port: number): boolean;
}

const HOST_AND_PORT = /^(\[[^\]]+\]|[^\s:/\\?#@*,]+)(?::(\d{1,5}))?$/;

function parseEntry(text: string): Entry | undefined {
  const cidr = text.replace(/^\[(.*)\]\//, "$1/");
  // Four parts only: a shortened "10/8" would be read as 0.0.0.10/8.
  if (ipaddr.IPv4.isValidCIDRFourPartDecimal(cidr) || ipaddr.IPv6.isValidCIDR(cidr)) {
    return { range: ipaddr.parseCIDR(cidr) };
  }
  const [, host, digits] = HOST_AND_PORT.exec(ipaddr.IPv6.isValid(text) ? `[${text}]` : text) ?? [];
  const port = digits === undefined ? undefined : Number(digits);
  if (!host || !URL.canParse(`http://${host}`) || port === 0 || (port ?? 0) > 65_535) return undefined;
  const name = nameOf(new URL(`http://${host}`));
  const address = parseAddress(name);
  return address ? { range: [address, address.kind() === "ipv4" ? 32 : 128], port } : { name, port };
}

/** Throws a Problem that names the first entry that is not a host, a `host:port` or a CIDR. */
export function parseAllowList(texts: string[]): AllowList {
  const entries = texts.map((text) => {
    const entry = parseEntry(text.trim());
    if (entry) return entry;
    throw new Problem(
      "bad-input",
      `The allowed host ${JSON.stringify(text)} is not a host, a host:port or a CIDR such as 10.0.0.0/8.`,
    );
  });
  const onPort = (port: number) => entries.filter((entry) => (entry.port ?? port) === port);
  return {
    isEmpty: entries.length === 0,
    hasName: (name, port) => onPort(port).some((entry) => entry.name === name),
    hasAddress: (address, port) =>
      onPort(port).some(({ range }) => range?.[0].kind() === address.kind() && address.match(range)),
  };
}
