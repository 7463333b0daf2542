import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Benchmark, Report } from "../benchmark";
import { assay } from "../contenders";
import { outsidePackage } from "../outside";
import { describeTiming, race } from "../processes";

const REQUESTS = 200;
const IDS = Array.from({ length: REQUESTS }, (_, index) => index + 1);

const BARE_LOOP = `
  for (let id = 1; id <= ${REQUESTS}; id++) {
    const reply = await fetch(process.argv[1] + "/items/" + id);
    if (reply.status !== 200 || (await reply.json()).id !== id) process.exit(1);
  }
  console.log("done");`;

const specOf = (ids: (number | string)[]) =>
  JSON.stringify({
    $type: "PinnedSpec",
    name: "Items",
    version: "1",
    requirements: ids.map((id, index) => ({
      id: `item-${index}`,
      kind: "endpoint",
      method: "GET",
      path: `/items/${id}`,
      expect: { status: 200, paths: [{ path: "id", equals: id }] },
    })),
  });

const testsOf = (id: number) => [
  'pm.test("status", () => pm.response.to.have.status(200));',
  `pm.test("id", () => pm.expect(pm.response.json().id).to.eql(${id}));`,
];

const collectionOf = (url: string) =>
  JSON.stringify({
    info: { name: "Items", schema: "https://schema.getpostman.com/json/collection/v2.1.0/collection.json" },
    item: IDS.map((id) => ({
      name: `item-${id}`,
      request: { method: "GET", url: `${url}/items/${id}` },
      event: [{ listen: "test", script: { exec: testsOf(id) } }],
    })),
  });

type Save = (name: string, content: string) => string;

async function withItemsApi(delayMs: number, work: (url: string, save: Save) => Promise<Report>): Promise<Report> {
  const server = createServer((request, response) => {
    const body = JSON.stringify({ id: Number(request.url?.split("/").at(-1)), name: "Lamp" });
    const answer = () => response.writeHead(200, { "content-type": "application/json" }).end(body);
    if (delayMs > 0) setTimeout(answer, delayMs);
    else answer();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const folder = mkdtempSync(join(tmpdir(), "assay-bench-"));
  try {
    return await work(`http://127.0.0.1:${(server.address() as AddressInfo).port}`, (name, content) => {
      writeFileSync(join(folder, name), content);
      return join(folder, name);
    });
  } finally {
    server.close().closeAllConnections();
    rmSync(folder, { recursive: true });
  }
}

const verify = async (passes: number, ...args: string[]) => ({
  ...(await assay("verify", ...args)),
  proof: new RegExp(`^PASSED: ${passes} passed`, "m"),
});

const besideNewman = (name: string, delayMs: number, concurrency: number): Benchmark => ({
  name,
  title: `${REQUESTS} requests with two assertions each, a delay of ${delayMs} ms and --concurrency ${concurrency}`,
  run: () =>
    withItemsApi(delayMs, async (url, save) => {
      const { ours, newman, loop } = await race({
        ours: await verify(REQUESTS, url, "--spec", save("spec.json", specOf(IDS)), `--concurrency=${concurrency}`),
        newman: {
          args: [
            join(await outsidePackage("newman@6.2.2"), "bin/newman.js"),
            "run",
            save("collection.json", collectionOf(url)),
          ],
          proof: new RegExp(String.raw`assertions\W+${2 * REQUESTS}\W+0\b`),
        },
        loop: { args: ["--input-type=module", "-e", BARE_LOOP, url], proof: /done/ },
      });
      return {
        figures: {
          assay: describeTiming(ours),
          "Newman 6.2.2": describeTiming(newman),
          "bare fetch loop": describeTiming(loop),
        },
        targets: [{ label: "times faster than Newman", value: newman.seconds / ours.seconds, atLeast: 6 }],
      };
    }),
});

const manyRows: Benchmark = {
  name: "suite-rows",
  title: "one request for each of 10,000 CSV rows, with a JUnit report, against 2,500",
  run: () =>
    withItemsApi(0, async (url, save) => {
      const common = [
        url,
        "--spec",
        save("spec.json", specOf(["{{id}}"])),
        "--reporter-junit-out",
        save("junit.xml", ""),
      ];
      const withRows = (count: number) => {
        const rows = save(`${count}.csv`, ["id", ...Array(count).keys()].join("\n"));
        return verify(count, ...common, "--iteration-data", rows);
      };
      const { few, many } = await race({ few: await withRows(2500), many: await withRows(10_000) });
      return {
        figures: { "2,500 rows": describeTiming(few), "10,000 rows": describeTiming(many) },
        targets: [
          { label: "time for four times the rows", value: many.seconds / few.seconds, atMost: 4 },
          { label: "peak memory, MB", value: many.megabytes, atMost: 300 },
        ],
      };
    }),
};

export const suiteBenchmarks = [
  besideNewman("suite-sequence", 0, 1),
  besideNewman("suite-concurrent", 20, 8),
  manyRows,
];
