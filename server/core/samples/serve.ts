import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import type { SampleHost } from "@/lib/grade/samples";
import type { Answer, SampleApi } from "./answer";
import { ferry } from "./ferry";
import { orchard } from "./orchard";

const APIS: Record<SampleHost, SampleApi> = { "orchard.sample.test": orchard, "ferry.sample.test": ferry };

type Served = Promise<{ port: number; close(): Promise<void> }>;

export const serveSample = (host: SampleHost): Served =>
  serveBundled((target, headers) => APIS[host](new URL(`http://${host}${target}`), headers));

/** Serves on a loopback port for the length of one run, so that the run is made over real HTTP. */
export async function serveBundled(answer: (target: string, headers: IncomingHttpHeaders) => Answer): Served {
  const server = createServer((request, response) => {
    const { status, headers, body } = answer(request.url ?? "/", request.headers);
    response.writeHead(status, headers).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    port: (server.address() as AddressInfo).port,
    async close() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
}
