import type { IncomingMessage } from "node:http";
import ipaddr from "ipaddr.js";
import proxyAddr from "proxy-addr";

/** Some proxies add the client's port, which would make every connection a new caller. */
const withoutPort = (address: string) => address.replace(/^\[(.+)\](?::\d+)?$|^([\d.]+):\d+$/, "$1$2");

/** Tells who a request counts against. `X-Forwarded-For` is believed only as far as trusted proxies wrote it. */
export function callerAddressReader(trustedProxies: string[]): (request: IncomingMessage) => string {
  const isTrusted = proxyAddr.compile(trustedProxies);
  return (request) => {
    const address = withoutPort(proxyAddr(request, (hop, index) => isTrusted(withoutPort(hop ?? ""), index)) ?? "");
    if (!ipaddr.isValid(address)) return "unknown";
    const parsed = ipaddr.process(address);
    if (!(parsed instanceof ipaddr.IPv6)) return parsed.toString();
    // One subscriber holds a whole /64.
    return `${new ipaddr.IPv6([...parsed.parts.slice(0, 4), 0, 0, 0, 0])}/64`;
  };
}
