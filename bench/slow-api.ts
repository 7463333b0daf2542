import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

export const DELAY_MS = 50;
export const PATHS = Array.from({ length: 20 }, (_, index) => `/shelves-${index + 1}`);

const item = {
  type: "object",
  required: ["id", "name"],
  properties: { id: { type: "integer" }, name: { type: "string" } },
};
const problem = { type: "object", properties: { title: { type: "string" } } };
const limit = { name: "limit", in: "query", schema: { type: "integer", default: 20, maximum: 100 } };

const listing = (path: string) => ({
  operationId: `list${path.replace(/\W/g, "")}`,
  summary: "Lists the books on this shelf, newest first",
  parameters: [limit],
  responses: {
    200: { description: "The books", content: { "application/json": { schema: { type: "array", items: item } } } },
    default: { description: "A fault", content: { "application/problem+json": { schema: problem } } },
  },
});

const contract = {
  openapi: "3.1.0",
  info: { title: "Library", version: "1" },
  paths: Object.fromEntries(PATHS.map((path) => [path, { get: listing(path) }])),
};

function replyTo(path: string): [status: number, type: string, body: unknown] {
  if (path === "/openapi.json") return [200, "application/json", contract];
  if (PATHS.includes(path)) return [200, "application/json", [{ id: 1, name: "Middlemarch" }]];
  return [404, "application/problem+json", { title: "Not found" }];
}

/** A loopback API of 20 GET operations that delays every reply. `requested` gathers the paths it was asked for. */
export async function startSlowApi() {
  const requested: string[] = [];
  const server = createServer((request, response) => {
    const [path = ""] = (request.url ?? "").split("?");
    requested.push(path);
    const [status, type, body] = replyTo(path);
    setTimeout(() => response.writeHead(status, { "content-type": type }).end(JSON.stringify(body)), DELAY_MS);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { host, url: `http://${host}`, requested, stop: () => void server.close().closeAllConnections() };
}
