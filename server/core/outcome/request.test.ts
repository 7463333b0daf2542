import { expect, it } from "vitest";
import { planOutcome } from "./plan";
import { outcomeRequestSchema } from "./request";

const between = (a, b) => ({
  providers: [
    { name: "a", url: `http://${a}/` },
    { name: "b", url: `https://${b}/` },
  ],
});
const faultOf = (request) => outcomeRequestSchema.safeParse(request).error?.issues[0].message;
const two = between("a.example", "b.example");
const withFirst = (fields) => ({ providers: [{ ...two.providers[0], ...fields }, two.providers[1]] });

it.each([
  ["example.com", "example.com:8443"],
  ["a.example.co.uk", "B.EXAMPLE.co.uk."],
  ["-a_.example.com", "example.com"],
  ["bücher.example", "www.xn--bcher-kva.example"],
  ["a.me.github.io", "me.github.io"],
  ["192.0.2.1", "3221225985"],
  ["0xc0.0.2.1", "[::ffff:192.0.2.1]"],
  ["192.0.2.1", "[64:ff9b::c000:201]"],
  ["[2001:db8::1]", "[2001:DB8:0:0::0001]"],
  ["localhost", "127.0.0.1"],
  ["a.localhost", "b.localhost"],
  ["rates", "rates.:81"],
])("%s and %s are not independent", (a, b) => {
  expect(faultOf(between(a, b))).toContain('"a" and "b" are not independent');
});

it.each([
  ["a.co.uk", "b.co.uk"],
  ["me.github.io", "you.github.io"],
  ["192.0.2.1", "198.51.2.1"],
  ["rates", "quotes"],
])("%s and %s are independent", (a, b) => {
  expect(faultOf(between(a, b))).toBeUndefined();
});

it.each([
  [{ providers: two.providers.slice(1) }, "2 to 5"],
  [withFirst({ name: "b" }), 'two are named "b"'],
  [withFirst({ url: "a.example" }), "whole http or https"],
  [withFirst({ url: "https://me:pw@a.example" }), "user name"],
  [withFirst({ resultPath: "a" }), '"result_path"'],
  [withFirst({ result_path: "a..b" }), "not a path"],
  [withFirst({ price_usd: -1 }), ">=0"],
  [withFirst({ expected_schema: { minimun: 1 } }), '"minimum"'],
  [withFirst({ expected_schema: { enum: [2 ** 53] } }), "2^53"],
  [{ ...two, goal: "a\0" }, "control character"],
  [{ ...two, constraints: { minimum_agreement: 1 } }, "at least 2"],
  [{ ...two, constraints: { minimum_agreement: 3 } }, "more than the 2 providers"],
])("names the fault of request %#", (request, fault) => {
  expect(faultOf(request)).toContain(fault);
});

it("has defaults for all but names and addresses", () => {
  expect(planOutcome(outcomeRequestSchema.parse(two)).input.policy).toEqual({
    max_price_usd: 1,
    max_latency_ms: 5000,
    minimum_agreement: 2,
    numeric_tolerance_percent: 0,
  });
});
