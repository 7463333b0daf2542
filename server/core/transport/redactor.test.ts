import fc from "fast-check";
import { expect, test } from "vitest";
import { openRun, site } from "@/e2e/support/transport";
import { Redactor } from "./redactor";
import { secretsIn } from "./secrets";

const redact = (headers, body, wasCut = false) =>
  new Redactor(secretsIn(headers)).body(Buffer.from(body), wasCut).toString();
const basic = (pair) => ({ authorization: `Basic ${Buffer.from(pair).toString("base64")}` });

test("a token is replaced however it is escaped", () => {
  const token = fc.stringMatching(/^k[!-~]{8,40}k$/);
  const escapes = [
    (text) => text,
    encodeURIComponent,
    (text) => encodeURIComponent(encodeURIComponent(text)),
    (text) => new URLSearchParams({ a: text }).toString().slice(2),
    (text) => JSON.stringify(text).slice(1, -1).replaceAll("/", "\\/").replaceAll("<", "\\u003C"),
    (text) => text.replaceAll("&", "&amp;").replaceAll("'", "&#x27;"),
  ];
  fc.assert(
    fc.property(token, fc.constantFrom(...escapes), (text, spell) => {
      const body = `é ${spell(`Bearer ${text}`)} ${spell(text)}.`;
      expect(redact({ authorization: `Bearer ${text}` }, body)).toBe(
        "é [secret:authorization] [secret:authorization].",
      );
    }),
    { seed: 1 },
  );
});

test.each([
  [basic("ann:pässword"), "ann:pässword p\\u00e4ssword ann", "[secret:authorization] [secret:authorization] ann"],
  [basic("sk_test_1234:"), "bad key sk_test_1234", "bad key [secret:authorization]"],
  [{ cookie: "theme=midnight; sid=abc123def" }, "midnight abc123def", "midnight [secret:cookie]"],
  [{ "x-api-key": "hunter2" }, "k%3Dhunter2 hunter22", "k%3D[secret:x-api-key] hunter22"],
  [{ "x-custom": "9f8e7d6c5b" }, "9f8e7d6c5b", "[secret:x-custom]"],
])("%j is replaced in %j", (headers, body, expected) => expect(redact(headers, body)).toBe(expected));

test("a very long token is replaced", () => {
  const token = "a/b+".repeat(4000);
  expect(redact({ authorization: `Bearer ${token}` }, `${token} ${encodeURIComponent(token)}`)).toBe(
    "[secret:authorization] [secret:authorization]",
  );
});

test("values that are short or not secret leave a body alone", () => {
  const headers = {
    "x-api-version": "2",
    "accept-language": "en",
    accept: "application/json",
    "stripe-version": "2024-06-20.acacia",
    "x-tenant-id": "tenant-0042",
    "x-api-key": "test",
    ...basic("admin:password"),
  };
  const body = JSON.stringify([
    2,
    "en",
    "application/json",
    "2024-06-20.acacia",
    "tenant-0042",
    "test",
    "admin",
    "password",
  ]);
  expect(redact(headers, body)).toBe(body);
});

test("a cut through a secret leaves none of it", () => {
  expect(redact({ "x-api-key": "abcdef123456" }, "key: abcdef12345", true)).toBe("key: ");
  expect(redact({ "x-api-key": "abcdef123456" }, "key: a wrong try", true)).toBe("key: ");
});

test("a secret that overlaps a credential uncovers none of it", () => {
  const redactor = new Redactor(secretsIn({ "x-api-key": "abcdef123456" }));
  const overlapping = secretsIn({ "x-token": "the-key-that-you-sent-is-a" });
  expect(redactor.with(overlapping).text("the-key-that-you-sent-is-abcdef123456")).not.toContain("bcdef");
});

test("credentials reach their origin alone, and no evidence", async () => {
  const other = await site((_request, response) => response.writeHead(302, { location: `${own.url}/back` }).end());
  const own = await site((request, response) => {
    const key = request.headers["x-key"] ?? "";
    if (request.url === "/away") response.writeHead(302, { location: `${other.url}/?k=${encodeURIComponent(key)}` });
    else response.writeHead(200, { "x-echo": key, "set-cookie": ["session=SESSION0123456789; Path=/", "a=b"] });
    response.end(`${key} SESSION0123456789 ${request.headers.cookie}`);
  });
  const credentials = { origins: [own.url], headers: { "X-Key": "TOP/SECRET+1" } };
  const { ask, evidence } = openRun({ allow: [own.host, other.host] }, { credentials });

  const direct = await ask(own.url, { headers: { cookie: "sid=COOKIE12345" } });
  expect(direct.request.headers).toEqual({ "x-key": "[secret:x-key]", cookie: "[secret:cookie]" });
  expect(direct.response?.headers).toMatchObject({ "x-echo": "[secret:x-key]", "set-cookie": "[secret:set-cookie]" });
  expect(evidence.text(direct)).toBe("[secret:x-key] [secret:set-cookie] [secret:cookie]");

  const away = await ask(`${own.url}/away`, { headers: { authorization: "Bearer OWN-TOKEN" } });
  expect(away.redirects?.[0].location).toBe(`${other.url}/?k=[secret:x-key]`);
  expect((await ask(own.url, { anonymous: true })).request.headers).toEqual({});
  expect((await ask(other.url)).request.headers).toEqual({});

  const carried = ({ headers }) => "x-key" in headers || "authorization" in headers;
  expect(own.requests.map(carried)).toEqual([true, true, false, false, false]);
  expect(other.requests.map(carried)).toEqual([false, false]);
  expect(JSON.stringify(evidence.exchanges) + Buffer.concat([...evidence.bodies.values()])).not.toMatch(
    /SECRET|SESSION|COOKIE|OWN-TOKEN/,
  );
});
