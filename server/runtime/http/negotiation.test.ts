import { expect, test } from "vitest";
import { acceptsGzip, representationFor } from "./negotiation";

test.each([
  [{}, "markdown"],
  [{ accept: "*/*" }, "markdown"],
  [{ accept: "image/png" }, "markdown"],
  [{ accept: "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8" }, "html"],
  [{ accept: "application/json" }, "json"],
  [{ accept: "application/json; charset=UTF-8" }, "json"],
  [{ accept: "application/json, text/plain, */*" }, "json"],
  [{ accept: "text/html;q=0.5, text/markdown" }, "markdown"],
  [{ accept: "*/*", rsc: "1" }, "html"],
  [{ accept: "*/*", "user-agent": "Slackbot-LinkExpanding 1.0" }, "html"],
])("%o gets %s", (headers, expected) => {
  expect(representationFor(headers)).toBe(expected);
});

test("gzip goes only to a client that asks for it", () => {
  expect([null, "identity", "gzip;q=0", "br, gzip"].map(acceptsGzip)).toEqual([false, false, false, true]);
});
