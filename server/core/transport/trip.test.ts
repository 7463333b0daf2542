import net from "node:net";
import { describe, expect, test } from "vitest";
import { listen, openRun, reachable } from "@/e2e/support/transport";

const times = (count, make) => Promise.all(Array.from({ length: count }, make));
const silent = () => {};

test("an exchange is recorded, and its request names Assay", async () => {
  const seen = [];
  const { ask, url, evidence, requests } = await reachable(
    (request, response) => request.pipe(response.writeHead(201, ["X-Tag", "a", "X-Tag", "b", "constructor", "c"])),
    { onExchange: (exchange) => seen.push(exchange) },
  );
  const exchange = await ask(`${url}/a?b=\ud800`, { method: "post", headers: { Accept: "text/csv" }, body: "é" });
  expect(exchange.request).toEqual({
    method: "POST",
    url: `${url}/a?b=\ufffd`,
    headers: { accept: "text/csv" },
    body: exchange.response?.body,
  });
  expect(exchange.response).toMatchObject({ status: 201, headers: { "x-tag": "a, b", constructor: "c" } });
  expect([evidence.text(exchange), evidence.exchanges, seen]).toEqual(["é", [exchange], [exchange]]);
  expect(requests[0].headers["user-agent"]).toMatch(/^Assay/);
});

test.each([{ "a b": "1" }, { "": "1" }, { a: "1\r\nb: 2" }, { a: "☃" }])(
  "the headers %j are a Problem",
  async (headers) => {
    const { ask, url } = await reachable();
    await expect(ask(url, { headers })).rejects.toMatchObject({ name: "Problem", code: "bad-input" });
    expect(() => openRun({}, { credentials: { origins: [url], headers } })).toThrow(/header/);
  },
);

test("a reply that is not HTTP, and a closed port, are unreachable", async () => {
  const server = net.createServer((socket) => socket.once("data", () => socket.end("220 mail ready\r\n")));
  const { url, host } = await listen(server);
  const { ask } = openRun({ allow: [host] });
  expect((await ask(url)).failure).toEqual({
    code: "unreachable",
    message: `${host} sent a reply that is not valid HTTP.`,
  });
  server.close();
  expect((await ask(url)).failure).toEqual({ code: "unreachable", message: `${host} refused the connection.` });
});

describe("redirects", () => {
  const redirecting = () =>
    reachable((request, response) => {
      const [, status, ...rest] = request.url.split("/");
      if (status === "loop") response.writeHead(302, { location: "/loop" });
      else if (status) response.writeHead(Number(status), { location: `/${rest.join("/")}` });
      response.end(request.method);
    });

  test.each([
    [302, "GET"],
    [303, "GET"],
    [307, "POST"],
  ])("a POST goes on after %i as %s", async (status, method) => {
    const { ask, url, evidence } = await redirecting();
    const exchange = await ask(`${url}/${status}`, { method: "POST", body: "x" });
    expect([evidence.text(exchange), exchange.redirects]).toEqual([method, [{ status, location: `${url}/` }]]);
  });

  test("end at a loop, a long chain, a veto or the budget", async () => {
    const { ask, url } = await redirecting();
    expect((await ask(`${url}/loop`)).failure?.code).toBe("redirects");
    expect((await ask(url + "/301".repeat(11))).failure?.code).toBe("redirects");
    expect((await ask(`${url}/301`, { mayFollow: () => false })).response?.status).toBe(301);
    const budget = { left: 3 };
    expect((await ask(`${url}/301`, { budget })).response?.status).toBe(200);
    expect((await ask(`${url}/301`, { budget })).failure?.code).toBe("not-sent");
    expect(budget.left).toBe(0);
  });
});

describe("time", () => {
  test("eight sockets carry all requests, and queueing is not timed", async () => {
    const { ask, url, sockets } = await reachable((_request, response) => setTimeout(() => response.end(), 50));
    const exchanges = await times(128, () => ask(url, { timeoutMs: 700 }));
    expect(exchanges.filter(({ failure }) => failure)).toEqual([]);
    expect(sockets).toHaveLength(8);
  });

  test("one deadline covers the look-up, and all redirects together", async () => {
    const stalled = openRun({ resolve: () => new Promise(silent) });
    expect((await stalled.ask("https://api.test", { timeoutMs: 50 })).failure).toEqual({
      code: "timeout",
      message: "api.test did not answer within 0.05 s.",
    });
    const { ask, url } = await reachable((request, response) =>
      setTimeout(() => response.writeHead(302, { location: `${request.url}a` }).end(), 100),
    );
    expect((await ask(url, { timeoutMs: 250 })).failure?.code).toBe("timeout");
  });

  test.each(["signal", "close"])("%s ends requests under way, queued and later", async (how) => {
    const run = new AbortController();
    const { ask, url, requests, transport } = await reachable(silent, { signal: run.signal });
    const asked = times(20, () => ask(url, { timeoutMs: 60_000 }));
    await expect.poll(() => requests.length).toBe(8);
    await (how === "signal" ? run.abort() : transport.close());
    expect([...(await asked), await ask(url)].map(({ failure }) => failure?.code)).toEqual(Array(21).fill("timeout"));
    expect(requests).toHaveLength(8);
  });
});

test.each([
  ["GET", 200, 3],
  ["POST", undefined, 2],
])("a %s on a socket that has gone stale gives %s", async (method, status, sent) => {
  const used = new Set();
  const { ask, url, requests } = await reachable(({ socket }, response) => {
    if (used.has(socket)) socket.resetAndDestroy();
    else response.end();
    used.add(socket);
  });
  const budget = { left: 9 };
  await ask(url, { budget });
  expect((await ask(url, { method, budget })).response?.status).toBe(status);
  expect([requests.length, 9 - budget.left]).toEqual([sent, sent]);
});

describe("Retry-After", () => {
  const limiting = (headers, refusals = Infinity) => {
    let left = refusals;
    return reachable((_request, response) => (left-- > 0 ? response.writeHead(429, headers) : response).end());
  };

  test("a short wait is waited out, untimed, and only a safe request is sent again", async () => {
    const { ask, url, requests } = await limiting({ "retry-after": "0.3" }, 2);
    const started = performance.now();
    expect((await ask(url, { method: "POST" })).response?.status).toBe(429);
    expect((await ask(url, { timeoutMs: 290 })).response?.status).toBe(200);
    expect(performance.now() - started).toBeGreaterThan(599);
    expect(requests).toHaveLength(3);
  });

  test.each([
    { "retry-after": "120" },
    { "retry-after": "Mon, 01 Jan 2001 00:02:00 GMT", date: "Mon, 01 Jan 2001 00:00:00 GMT" },
  ])("after %j nothing more is sent", async (headers) => {
    const { ask, url, host, requests } = await limiting(headers);
    expect((await ask(url)).response?.status).toBe(429);
    expect((await ask(url)).failure).toEqual({
      code: "not-sent",
      message: `${host} asked for no more requests for 120 s.`,
    });
    expect(requests).toHaveLength(1);
  });

  test("an origin that refuses everything is waited for twice, not forty times", async () => {
    const { ask, url, requests } = await limiting({ "retry-after": "0.3" });
    const exchanges = await times(40, () => ask(url));
    expect(new Set(exchanges.map(({ response, failure }) => response?.status ?? failure.code))).toEqual(
      new Set([429, "not-sent"]),
    );
    expect(requests.length).toBeLessThanOrEqual(24);
  });
});
