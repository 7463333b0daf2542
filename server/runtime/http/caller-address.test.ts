import { expect, test } from "vitest";
import { callerAddressReader } from "./caller-address";

test.each([
  ["with no proxy, the header is ignored", [], "192.0.2.1", "198.51.100.7", "192.0.2.1"],
  ["a stranger is not a proxy", ["10.0.0.0/8"], "192.0.2.1", "198.51.100.7", "192.0.2.1"],
  ["only what the proxy added counts", ["10.0.0.0/8"], "10.0.0.2", "203.0.113.9, 198.51.100.7", "198.51.100.7"],
  ["a client's port is dropped", ["loopback"], "::1", "198.51.100.7:5123", "198.51.100.7"],
  ["mapped IPv4 is IPv4", [], "::ffff:192.0.2.1", undefined, "192.0.2.1"],
  ["IPv6 counts by its /64", [], "2001:db8:1:2:aaaa::9", undefined, "2001:db8:1:2::/64"],
  ["nonsense shares one limit", ["loopback"], "127.0.0.1", "who knows", "unknown"],
])("%s", (_name, proxies, remoteAddress, forwarded, expected) => {
  const request = { socket: { remoteAddress }, headers: { "x-forwarded-for": forwarded } };
  expect(callerAddressReader(proxies)(request)).toBe(expected);
});
