import { expect, test } from "vitest";
import { parseTarget } from "./target";

test.each([
  [" API.Example.com. ", { host: "api.example.com", path: "" }],
  ["localhost:4010/v2/", { host: "localhost:4010", path: "/v2" }],
  ["HTTP://example.com:80/#top", { host: "example.com", scheme: "http", path: "" }],
  ["https://bücher.example/spec?v=2", { host: "xn--bcher-kva.example", scheme: "https", path: "/spec?v=2" }],
  ["[2001:DB8::1]:8443", { host: "[2001:db8::1]:8443", path: "" }],
  ["0x7f.1", { host: "127.0.0.1", path: "" }],
])("%s", (typed, target) => expect(parseTarget(typed)).toEqual(target));

test.each([
  ["", "bad-input"],
  ["not an address", "bad-input"],
  ["https://", "bad-input"],
  ["a'b.example", "bad-input"],
  ["file:///etc/hosts", "refused-address"],
  ["javascript:alert(1)", "refused-address"],
  ["https://user:hunter2@example.com", "refused-address"],
  ["user:hunter2@example.com", "refused-address"],
])("%j is turned down without being repeated", (typed, code) => {
  expect(() => parseTarget(typed)).toThrow(
    expect.objectContaining({ code, message: expect.not.stringContaining("hunter2") }),
  );
});
