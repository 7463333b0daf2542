import { getDomain } from "tldts";

/** An absolute http(s) address with no fragment or credentials, or undefined when the value is not one. */
export function addressOf(value: unknown, base?: string): string | undefined {
  if (typeof value !== "string" || value.trim() === "" || value.length > 2048) return undefined;
  if (!URL.canParse(value, base)) return undefined;
  const url = new URL(value, base);
  url.hash = "";
  return /^https?:$/.test(url.protocol) && !url.username && !url.password ? url.href : undefined;
}

export const originOf = (address: string): string => new URL(address).origin;

export const withoutSlash = (address: string): string => address.replace(/\/$/, "");

/** Two customers of one hosting service are strangers, and so are two ports of a host that has no domain. */
export function sameDomain(a: string | URL, b: string | URL): boolean {
  const [first, second] = [new URL(a), new URL(b)];
  if (first.host === second.host) return true;
  const domain = getDomain(first.hostname, { allowPrivateDomains: true });
  return domain !== null && domain === getDomain(second.hostname, { allowPrivateDomains: true });
}
