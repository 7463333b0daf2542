import { randomBytes } from "node:crypto";
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { reachable } from "@/e2e/support/transport";

const encoded = (coding, bytes) =>
  reachable((_request, response) => response.setHeader("content-encoding", coding).end(bytes));

test.each([
  ["gzip", gzipSync],
  ["deflate", deflateSync],
  ["Deflate", deflateRawSync],
  ["br", brotliCompressSync],
  ["gzip, br", (text) => brotliCompressSync(gzipSync(text))],
  ["identity", (text) => text],
])("a %s body is recorded decoded", async (coding, encode) => {
  const { ask, url, evidence } = await encoded(coding, encode("Nebelkrähe"));
  const [exchange, head] = await Promise.all([ask(url), ask(url, { method: "HEAD" })]);
  expect(evidence.text(exchange)).toBe("Nebelkrähe");
  expect([exchange.response?.truncated, head.response?.truncated]).toEqual([undefined, undefined]);
});

test("the cap counts bytes after decompression", async () => {
  const { ask, url, evidence } = await encoded("gzip", gzipSync(Buffer.alloc(5_000_000)));
  const exchange = await ask(url, { maxBytes: 1000 });
  expect([exchange.response?.truncated, evidence.bytes(exchange).length]).toEqual(["size", 1000]);
  expect((await ask(url, { maxBytes: 5_000_000 })).response).not.toHaveProperty("truncated");
});

test.each([
  ["gzip", "plain text"],
  ["gzip", gzipSync(randomBytes(1000)).subarray(0, 500)],
  ["zstd", "anything"],
])("a %s body that cannot be decoded is broken", async (coding, bytes) => {
  const { ask, url } = await encoded(coding, bytes);
  expect((await ask(url)).response?.truncated).toBe("broken");
});

test("a large body that ends by closing the socket is read whole", async () => {
  const bytes = randomBytes(3_000_000);
  const packed = gzipSync(bytes, { level: 1 });
  const { ask, url, evidence } = await reachable(({ socket }) => {
    socket.write("HTTP/1.1 200 OK\r\nconnection: close\r\ncontent-encoding: gzip\r\n\r\n");
    socket.end(packed);
  });
  const exchanges = await Promise.all(Array.from({ length: 8 }, () => ask(url, { maxBytes: bytes.length })));
  expect(exchanges.map((exchange) => bytes.equals(evidence.bytes(exchange)))).toEqual(Array(8).fill(true));
});

test.each(["identity", "gzip"])("an unfinished %s body keeps its start", async (coding) => {
  const { ask, url, evidence } = await reachable((request, response) => {
    response.setHeader("content-encoding", coding);
    response.write(coding === "gzip" ? gzipSync("data: 1\n\n").subarray(0, -8) : "data: 1\n\n");
    if (request.url === "/break") setTimeout(() => response.destroy(), 100);
  });
  const exchanges = await Promise.all([
    ask(url, { timeoutMs: 400 }),
    ask(`${url}/break`),
    ask(url, { isComplete: (body) => Buffer.from(body).includes("\n\n") }),
  ]);
  expect(exchanges.map(({ response }) => response?.truncated)).toEqual(["time", "broken", undefined]);
  expect(exchanges.map((exchange) => evidence.text(exchange))).toEqual(Array(3).fill("data: 1\n\n"));
});

test.each([204, 304])("a %i that states a length is whole", async (status) => {
  const { ask, url } = await reachable(({ socket }) => socket.end(`HTTP/1.1 ${status} -\r\ncontent-length: 3\r\n\r\n`));
  expect((await ask(url)).response).toEqual({ status, headers: { "content-length": "3" }, body: expect.any(String) });
});

test("a silent stream can be complete with its headers alone", async () => {
  const { ask, url } = await reachable((_request, response) => response.flushHeaders());
  expect((await ask(url, { isComplete: () => true })).response).not.toHaveProperty("truncated");
});
