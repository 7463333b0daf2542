import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { answerAsUsual } from "@/e2e/fixtures/watched-api";

// A process of its own, so that its work is not counted as Assay's. It tells its origins first. Each message then says
// whether every tenth path is to hang, and is answered with the requests since the last one, as [path's number, time].

const HOSTS = 250;
let arrivals: [number, number][] = [];
let hanging = false;

const origins = await Promise.all(
  Array.from({ length: HOSTS }, async (_, index) => {
    const server = createServer((request, response) => {
      const number = Number(request.url?.slice(1));
      arrivals.push([number, Date.now()]);
      if (!hanging || number % 10 !== 0) answerAsUsual(response);
    });
    await once(server.listen(0, `127.0.0.${index + 2}`), "listening");
    const { address, port } = server.address() as AddressInfo;
    return `http://${address}:${port}`;
  }),
);

process.send?.(origins);
process.on("disconnect", () => process.exit());
process.on("message", (hang: boolean) => {
  hanging = hang;
  process.send?.(arrivals);
  arrivals = [];
});
