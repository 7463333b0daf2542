import { expect, it, onTestFinished } from "vitest";
import { judged, standingsOf } from "@/e2e/fixtures/outcome";
import { LOOPBACK, startProviders } from "@/e2e/fixtures/providers";
import { digestOf } from "../evidence";
import { createTransport } from "../transport/transport";
import { planOutcome } from "./plan";
import { runOutcome } from "./run";

const never = () => new Promise<never>(() => {});
const recordOf = (run) => JSON.stringify([run, run.evidence.exchanges]) + [...run.evidence.bodies.values()].join();

async function stage(replies) {
  const stand = await startProviders(replies);
  const transport = createTransport({ allow: [LOOPBACK], resolve: never });
  onTestFinished(() => transport.close().then(stand.close));
  return { ...stand, run: (providers, constraints?) => runOutcome(planOutcome({ providers, constraints }), transport) };
}

it("asks all at once, and never calls one that is over budget", async () => {
  const waiting = [];
  const together = (_request, response) => waiting.push(response) === 3 && waiting.map((each) => each.end("7"));
  const { providers, requests, run } = await stage([together, together, together, "7"]);
  const { result } = await run(providers.with(3, { ...providers[3], price_usd: 2 }));
  expect([result.result, result.agreement.count, result.providers[3].reason]).toEqual([7, 3, "over-budget"]);
  expect(requests.map(({ name }) => name).sort()).toEqual(["a", "b", "c"]);
});

it("ends at the deadline, whatever a provider is waiting for", async () => {
  const dripping = (_request, response) => response.write("7");
  const circling = (_request, response) =>
    setTimeout(() => response.writeHead(302, { location: `/${Date.now()}` }).end(), 100);
  const { providers, run } = await stage([never, dripping, circling, "7"]);
  const waits = [
    ...providers.with(3, { ...providers[3], credential: never }),
    { name: "e", url: "http://silent.example/" },
  ];
  const { result } = await run(waits, { max_latency_ms: 300 });
  expect(standingsOf(result)).toEqual(Array(5).fill("too-slow"));
});

it("takes a refusal for the answer, though it invites another try", async () => {
  const refusing = (status) => (_request, response) => response.writeHead(status, { "retry-after": "1" }).end();
  const { providers, requests, run } = await stage([refusing(503), refusing(429)]);
  const { result } = await run(providers, { max_latency_ms: 900 });
  expect([standingsOf(result), requests.length]).toEqual([["http-error", "http-error"], 2]);
});

it("refuses a number that was cut short", async () => {
  const cut = (_request, response) =>
    response.writeHead(200, { "content-length": 5 }).write("12", () => response.destroy());
  const { providers, run } = await stage(["12", cut]);
  expect(standingsOf((await run(providers)).result)).toEqual(["unconfirmed", "invalid-json"]);
});

it("keeps a query's values out of addresses, headers and echoes, and binds the exact address", async () => {
  const echo = ({ url }, response) => {
    const asked = Object.fromEntries(new URL(url, "http://x").searchParams);
    response.writeHead(200, { link: `<${url}>; rel=self`, "x-asked": Object.values(asked)[0] });
    response.end(JSON.stringify({ url, asked, note: `for ${Object.values(asked)[0]}`, bitcoin: { usd: 12345678 } }));
  };
  const moving = (request, response) =>
    request.url.startsWith("/next")
      ? echo(request, response)
      : response.writeHead(302, { location: "/next?sig=signed-by-b" }).end();
  const failing = ({ url }, response) => response.writeHead(401).end(`<p>Bad key in ${url}</p>`);
  const { providers, requests, run } = await stage([echo, moving, failing]);
  const query = "?k=top%2Fsecret+word&pin=zq9&ids=bitcoin&amount=12345678&bareT0kenValue";
  const asked = providers.map((each) => ({ ...each, url: `${each.url}${query}#fragment`, result_path: "bitcoin.usd" }));
  const done = await run(asked);
  expect(requests[0].url).toBe(`/${query}`);
  expect(done.result.result).toBe(12345678);
  expect(recordOf(done)).not.toMatch(/secret\W+word|Fsecret|zq9|bareT0ken|signed-by|fragment/);
  expect(done.result.providers[0]).toMatchObject({
    url: `${providers[0].url}?k=REDACTED&pin=REDACTED&ids=REDACTED&amount=REDACTED&REDACTED`,
    urlDigest: digestOf(asked[0].url),
  });
});

it("never lets two redacted keys agree, and leaves an answer that repeats the question", () => {
  const echoing = (name, query, body) => ({ name, url: `https://${name}.example/?${query}`, body });
  const keys = judged([echoing("a", "key=first-key", '"first-key"'), echoing("b", "key=other-key", '"other-key"')]);
  expect(standingsOf(keys.result)).toEqual(["missing-path", "missing-path"]);
  expect(recordOf(keys)).not.toMatch(/first-key|other-key/);

  const body = '{"city":"Amsterdam","id":9007199254740993}';
  const cities = judged(["a", "b"].map((name) => echoing(name, "q=Amsterdam&id=9007199254740993", body)));
  expect(cities.result.resultJson).toBe(body);
});

it.each([
  ["?tracking=1Z999AA10123456784", "parcels/1Z999AA10123456784", "1Z999AA10123456784", "VERIFIED"],
  ["?at=2026-01-02T10%3A00%3A00Z", "?time=2026-01-02T10:00:00Z", "2026-01-02T10:00:00Z", "VERIFIED"],
  ["?author=Tolkien", "books/17", "Tolkien", "VERIFIED"],
  ["?id=1234", "?id=1234", "/items?id=1234", "VERIFIED"],
  ["?appid=0a1b2c3d4e5f", "", "0a1b2c3d4e5f", "UNVERIFIED"],
  ["?token=0a1b2c3d4e5f", "?token=0a1b2c3d4e5f", "0a1b2c3d4e5f", "UNVERIFIED"],
  ["?q=Oslo&key=zq9", "?q=Oslo&key=zq9", "/?q=Oslo&key=zq9", "UNVERIFIED"],
])("tells the question from a key, where one is asked %s and the other %s", (first, second, value, verdict) => {
  const asked = (rest, index) => ({ url: `https://${"ab"[index]}.example/${rest}`, body: JSON.stringify({ value }) });
  expect(judged([first, second].map(asked)).result.verdict).toBe(verdict);
});

it("sends a credential to its own provider alone", async () => {
  const { providers, requests, replies, run } = await stage(["7", "", "7"]);
  replies[1] = (_request, response) => response.writeHead(302, { location: providers[0].url }).end();
  const credential = async () => ({ authorization: "Bearer token-0123456789" });
  const done = await run(providers.with(0, { ...providers[0], credential }));
  expect(requests.filter(({ authorization }) => authorization).map(({ name }) => name)).toEqual(["a"]);
  expect(done.result.providers.map(({ reason }) => reason)).toEqual([undefined, "not-independent", undefined]);
  expect(recordOf(done)).not.toContain("token-0123456789");
});
