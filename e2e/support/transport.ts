import { once } from "node:events";
import http from "node:http";
import type { AddressInfo, Server, Socket } from "node:net";
import { onTestFinished } from "vitest";
import { Evidence } from "@/server/core/evidence";
import { createTransport } from "@/server/core/transport/transport";
import type { OutboundRequest, RunOptions, TransportOptions } from "@/server/core/transport/types";

/** Starts a server on a loopback port until the test ends, and keeps its sockets. */
export async function listen(server: Server, address = "127.0.0.1") {
  const sockets: Socket[] = [];
  server.on("connection", (socket) => sockets.push(socket.on("error", () => {})));
  await once(server.listen(0, address), "listening");
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  const { port } = server.address() as AddressInfo;
  return { port, sockets, host: `127.0.0.1:${port}`, url: `http://127.0.0.1:${port}` };
}

/** A loopback HTTP server that keeps the requests it got. */
export async function site(
  handler: http.RequestListener = (_request, response) => response.end("ok"),
  address?: string,
) {
  const requests: http.IncomingMessage[] = [];
  const server = http.createServer((request, response) => {
    requests.push(request);
    handler(request, response);
  });
  return { ...(await listen(server, address)), requests };
}

/** One run on a transport that closes when the test ends. Unless a resolver is given, no name is found. */
export function openRun(options: TransportOptions, run: Partial<RunOptions> = {}) {
  const transport = createTransport({ resolve: async () => [], ...options });
  onTestFinished(() => transport.close());
  const evidence = new Evidence();
  const send = transport.open({ evidence, ...run });
  let sent = 0;
  const ask = (url: string, request: Partial<OutboundRequest> = {}) => send({ id: `${sent++}`, url, ...request });
  return { transport, evidence, ask };
}

/** A site, and a run that is allowed to reach it. */
export async function reachable(handler?: http.RequestListener, run?: Partial<RunOptions>) {
  const target = await site(handler);
  return { ...target, ...openRun({ allow: [target.host] }, run) };
}
