import { sql } from "kysely";
import { runsEvery, storeMonitor, storeRuns } from "@/e2e/fixtures/history";
import { formatNumber } from "@/lib/format";
import { DAY, MAX_POINTS, MINUTE, RANGES, type RangeId } from "@/lib/history/ranges";
import { ensureBuilt } from "@/scripts/build-steps.mjs";
import type { Runtime } from "@/server/runtime/runtime";
import { rollUp } from "@/server/services/history/roll-up";
import { type Benchmark, median, type Report } from "../benchmark";
import { besideServer, signedInOwner } from "../signed-in";

const [WARM_UPS, ROUNDS] = [15, 51];
const DAYS = RANGES["90d"].days;

/** Latencies with a long tail, and a quarter of an hour down every five days. */
function reading(_at: number, index: number) {
  if (index % 7200 < 15) return { status: "down", ms: null, summary: "No reply." } as const;
  return { ms: Math.round(40 / (1.0005 - ((index * 0.618034) % 1)) ** 0.5) };
}

async function seed(runtime: Runtime, workspaceId: string, url: string) {
  const { db } = runtime;
  const input = JSON.stringify({ url: `${url}/health/live` });
  const id = await storeMonitor(db, workspaceId, { input, host: new URL(url).host });
  const now = Date.now();
  await storeRuns(db, id, runsEvery(MINUTE, now - DAYS * DAY, now, reading));
  const started = performance.now();
  await rollUp(runtime);
  const rollUpMs = performance.now() - started;
  await sql`analyze`.execute(db);
  return { id, rollUpMs };
}

/** The median time of each range, taking turns. An answer must hold the count of the range's runs. */
async function compare(addressOf: (range: RangeId) => string, cookie: string, runsIn: (text: string) => number) {
  async function load(range: RangeId) {
    const started = performance.now();
    const text = await (await fetch(addressOf(range), { headers: { cookie } })).text();
    const ms = performance.now() - started;
    if (!(runsIn(text) > RANGES[range].days * 1440 - 30))
      throw new Error(`${addressOf(range)} does not count all its runs.`);
    return ms;
  }
  const [day, quarter]: [number[], number[]] = [[], []];
  for (let round = 0; round < WARM_UPS + ROUNDS; round++) {
    day.push(await load("24h"));
    quarter.push(await load("90d"));
  }
  return { day: median(day.slice(WARM_UPS)), quarter: median(quarter.slice(WARM_UPS)) };
}

async function measure(url: string, runtime: Runtime): Promise<Report> {
  const { workspaceId, cookie } = await signedInOwner(runtime, "history@example.com");
  const { id, rollUpMs } = await seed(runtime, workspaceId, url);
  const data = await compare(
    (range) => `${url}/api/trpc/getHistory?input=${JSON.stringify({ monitorId: id, range, points: MAX_POINTS })}`,
    cookie,
    (text) => {
      const total = JSON.parse(text).result?.data.total;
      return total?.up + total?.down;
    },
  );
  const page = await compare(
    (range) => `${url}/dashboard/monitors/${id}?range=${range}`,
    cookie,
    (html) => Number(/>Runs<\/dt><dd[^>]*>([\d,]+)/.exec(html)?.[1]?.replaceAll(",", "")),
  );
  const both = ({ day, quarter }: typeof data) =>
    `${day.toFixed(1)} ms for 24 hours, ${quarter.toFixed(1)} ms for 90 days`;
  return {
    figures: {
      "the chart's data": both(data),
      "the monitor's page": both(page),
      "rolling up": `${formatNumber(Math.round((DAYS * 1440) / (rollUpMs / 1000)))} runs/s`,
    },
    targets: [
      { label: "the data takes times as long", value: data.quarter / data.day, atMost: 2 },
      { label: "the page takes times as long", value: page.quarter / page.day, atMost: 2 },
    ],
  };
}

export const historyChart: Benchmark = {
  name: "history-chart",
  title: "the 90-day chart of a one-minute monitor, against its 24-hour chart",
  async run() {
    await ensureBuilt();
    return besideServer(measure);
  },
};
