import { readFile } from "node:fs/promises";
import { startServer } from "@/e2e/support/server";
import { ensureBuilt } from "@/scripts/build-steps.mjs";
import { orchardContract } from "@/server/core/samples/orchard-contract";
import { type Benchmark, median, type Report } from "../benchmark";
import { realDocument } from "../contenders";

const READS = 300;
const WARM_UP = 200;
const JSON_BODY = { "content-type": "application/json" };
const META = {
  "io.modelcontextprotocol/protocolVersion": "2026-07-28",
  "io.modelcontextprotocol/clientInfo": { name: "bench", version: "1" },
  "io.modelcontextprotocol/clientCapabilities": {},
};

/** The same page of one stored scorecard, through each interface. */
function readers(url: string, scorecardId: string): Record<string, () => Promise<Response>> {
  const uri = `readiness://${scorecardId}`;
  const mcp = (headers: object, params: object) =>
    fetch(`${url}/api/mcp`, {
      method: "POST",
      headers: { ...JSON_BODY, accept: "application/json, text/event-stream", ...headers },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "resources/read", params: { uri, ...params } }),
    });
  return {
    tRPC: () => fetch(`${url}/api/trpc/getScorecard?input=${encodeURIComponent(JSON.stringify({ scorecardId }))}`),
    REST: () => fetch(`${url}/api/v1/scorecards/${scorecardId}`),
    "MCP 2026": () =>
      mcp({ "mcp-protocol-version": "2026-07-28", "mcp-method": "resources/read", "mcp-name": uri }, { _meta: META }),
    "MCP 2025": () => mcp({ "mcp-protocol-version": "2025-11-25" }, {}),
  };
}

async function measure(url: string, api: string, specText: string, report: Report): Promise<void> {
  const scored = await fetch(`${url}/api/v1/score-api`, {
    method: "POST",
    headers: JSON_BODY,
    body: JSON.stringify({ specText }),
  });
  const ways = Object.entries(readers(url, (await scored.json()).scorecardId)).map(([name, read]) => ({
    name,
    read,
    times: [] as number[],
  }));
  for (let round = 0; round < WARM_UP + READS; round++) {
    for (const { name, read, times } of ways) {
      const started = performance.now();
      if (!(await (await read()).text()).includes("verdict")) throw new Error(`${name} gave no scorecard.`);
      if (round >= WARM_UP) times.push(performance.now() - started);
    }
  }
  const base = median(ways[0]?.times ?? []);
  for (const { name, times } of ways) {
    report.figures[`${api}, ${name}`] = `${median(times).toFixed(2)} ms`;
    if (name !== "tRPC")
      report.targets.push({ label: `${api}, ${name} against tRPC`, value: median(times) / base, atMost: 2 });
  }
}

export const readReport: Benchmark = {
  name: "read-report",
  title: "reading a stored scorecard through REST and MCP, against tRPC",
  async run() {
    await ensureBuilt();
    const server = await startServer();
    const report: Report = { figures: {}, targets: [] };
    try {
      await measure(server.url, "small", JSON.stringify(orchardContract), report);
      await measure(server.url, "GitHub", await readFile(await realDocument("GitHub"), "utf8"), report);
      return report;
    } finally {
      await server.stop();
    }
  },
};
