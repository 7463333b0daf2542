import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { SampleHost } from "@/lib/grade/samples";
import type { SampleApi } from "./answer";
import { ferry } from "./ferry";
import { orchard } from "./orchard";

const APIS: Record<SampleHost, SampleApi> = { "orchard.sample.test": orchard, "ferry.sample.test": ferry };

/** Serves a sample on a loopback port for the length of one run, so that it is graded over real HTTP. */
export async function serveSample(host: SampleHost): Promise<{ port: number; close(): Promise<void> }> {
  const server = createServer((request, response) => {
    const { status, headers, body } = APIS[host](new URL(`http://${host}${request.url}`), request.headers);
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
