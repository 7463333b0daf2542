import autocannon from "autocannon";
import { startServer } from "@/e2e/support/server";
import { ensureBuilt } from "@/scripts/build-steps.mjs";
import { type Benchmark, median, type Report } from "../benchmark";
import { startSlowApi } from "../slow-api";

const ROUNDS = 3;
const LOAD = { connections: 10, duration: 3, headers: { accept: "text/html" } };

async function requestsPerSecond(url: string): Promise<number> {
  const result = await autocannon({ url, ...LOAD });
  const failed = result.non2xx + result.errors;
  if (failed > 0) throw new Error(`${failed} requests for ${url} failed.`);
  return result["2xx"] / result.duration;
}

async function storeGrade(page: string): Promise<void> {
  const { grade, receiptId } = await (await fetch(page, { headers: { accept: "application/json" } })).json();
  const html = await (await fetch(page, LOAD)).text();
  if (!grade || !html.includes(receiptId)) throw new Error(`${page} does not show a stored grade.`);
}

async function compare(pageUrl: string, emptyUrl: string): Promise<Report> {
  const rounds = [];
  for (let round = 0; round <= ROUNDS; round++) {
    rounds.push({ page: await requestsPerSecond(pageUrl), empty: await requestsPerSecond(emptyUrl) });
  }
  const warm = rounds.slice(1);
  const page = median(warm.map((round) => round.page));
  const empty = median(warm.map((round) => round.empty));
  return {
    figures: { "grade page": `${page.toFixed(0)} requests/s`, "empty handler": `${empty.toFixed(0)} requests/s` },
    targets: [{ label: "share of the empty handler's rate", value: page / empty, atLeast: 0.5 }],
  };
}

export const storedPage: Benchmark = {
  name: "stored-page",
  title: "a stored grade page as HTML, against an empty route handler of the same server",
  async run() {
    await ensureBuilt();
    const server = await startServer();
    const api = await startSlowApi();
    try {
      const page = `${server.url}/grade/${api.host}`;
      await storeGrade(page);
      return await compare(page, `${server.url}/health/live`);
    } finally {
      api.stop();
      await server.stop();
    }
  },
};
