import { expect, test } from "vitest";
import { z } from "zod";
import { addressesOf } from "./addresses";
import { definitionSchema, kindOf } from "./definition";

const URL = { name: "a", url: "api.example.com" };
const weekly = (window) => ({ ...URL, maintenance: [{ days: ["sat"], from: "01:00", to: "02:00", ...window }] });
const faultsOf = (given) =>
  definitionSchema.safeParse(given).error?.issues.map(({ path, message }) => `${path.join(".")} ${message}`.trim());

test.each([
  [{ ...URL, evry: "1m" }, 'unknown key "evry"; the nearest known one is "every"'],
  [{ name: "a" }, 'needs "url" for a request monitor or "grade" for a grade monitor'],
  [{ ...URL, grade: "api.example.com" }, 'grade cannot be given with "url"'],
  [{ name: "a", grade: "api.example.com", method: "GET" }, "method is not a field of a grade monitor"],
  [{ ...URL, every: 30 }, "every must be a length of time with its unit"],
  [{ ...URL, every: "2d" }, "every may be 1d at most"],
  [{ ...URL, name: "a\0b" }, "name holds a line break or another control character"],
  [{ ...URL, url: "ftp://api.example.com" }, "url An address must start with https"],
  [{ ...URL, url: "api.example.com/v1?q=1&api_key=hunter22" }, "url has a key in its query (api_key)"],
  [{ name: "a", grade: "a.example", spec: "https://b.example/?token=GHSAT0AAAAAAB12345" }, "spec has a key"],
  [weekly({ timeZone: "Mars/Olympus" }), "maintenance.0.timeZone is not a time zone"],
  [weekly({ to: "1:00" }), "maintenance.0.to is the same as the start"],
  [weekly({ from: "25:00" }), "maintenance.0.from must be a time of day"],
  [
    { ...URL, maintenance: [{ from: "2027-02-30T01:00", to: "2027-03-05T01:00" }] },
    "maintenance.0.from must be a date",
  ],
  [{ ...URL, maintenance: [{ from: "2027-03-05 01:00", to: "2027-03-05T01:30+01:00" }] }, "to must be after"],
])("refuses %j", (given, fault) => {
  expect(faultsOf(given)).toEqual([expect.stringContaining(fault)]);
});

test.each(["?key=colour", "?page_token=CiAKGjBpNDd2Nmp2Zml2", "?token=0x6b175474e89094c44da98b954e"])(
  "takes %s for no key",
  (query) => expect(faultsOf({ ...URL, url: URL.url + query })).toBeUndefined(),
);

test("reads pasted text as its plain spelling", () => {
  const maintenance = [{ from: "2027-03-01 22:00+0530", to: "2027-03-02T01:00Z" }];
  expect(definitionSchema.parse({ ...URL, name: "Cafe\u0301\u00a0API ", maintenance })).toMatchObject({
    name: "Caf\u00e9 API",
    maintenance: [{ from: "2027-03-01T22:00+05:30" }],
  });
});

test("is one plain object whose every field is described", () => {
  const { type, required, properties } = z.toJSONSchema(definitionSchema, { io: "input" });
  expect({ type, required }).toEqual({ type: "object", required: ["name"] });
  expect(Object.keys(properties).filter((name) => !properties[name].description)).toEqual([]);
});

test("finds every address of a kind, and no other text", () => {
  const fieldsOf = (definition) => addressesOf(kindOf(definition).kind, definition).map(({ field }) => field);
  expect(fieldsOf({ url: "a.example", body: "b.example" })).toEqual(["url"]);
  expect(fieldsOf({ grade: "a.example", spec: "https://b.example", baseUrl: "c.example" })).toEqual([
    "grade",
    "spec",
    "baseUrl",
  ]);
});
