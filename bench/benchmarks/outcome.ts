import type { RequestListener } from "node:http";
import { LOOPBACK, startProviders } from "@/e2e/fixtures/providers";
import { newKey } from "@/e2e/journeys/agent";
import { startServer } from "@/e2e/support/server";
import { ensureBuilt } from "@/scripts/build-steps.mjs";
import { type Benchmark, median, type Report } from "../benchmark";

const DELAY_MS = 100;
const [WARM_UPS, ROUNDS] = [20, 41];

const quote: RequestListener = (_request, response) =>
  void setTimeout(() => response.end('{"quote":{"amount_usd":12.4}}'), DELAY_MS);

async function timed(url: string, options?: RequestInit) {
  const started = performance.now();
  const answer = await (await fetch(url, options)).json();
  return { answer, ms: performance.now() - started };
}

async function measure(url: string, key: string, providers: { name: string; url: string }[]): Promise<Report> {
  const reading = { result_path: "quote.amount_usd", expected_schema: { type: "number", minimum: 0 } };
  const body = JSON.stringify({
    providers: providers.map((each) => ({ ...each, url: `${each.url}?parcel=2kg`, ...reading })),
  });
  const headers = { authorization: `Bearer ${key}`, "content-type": "application/json" };
  const [bare, whole]: [number[], number[]] = [[], []];
  for (let round = 0; round < WARM_UPS + ROUNDS; round++) {
    bare.push((await timed(providers[0]?.url ?? "")).ms);
    const { answer, ms } = await timed(`${url}/api/v1/outcomes`, { method: "POST", headers, body });
    if (answer.agreement?.count !== providers.length || !answer.receiptId)
      throw new Error(`Not all five agreed: ${JSON.stringify(answer).slice(0, 300)}`);
    whole.push(ms);
  }
  const [one, five] = [median(bare.slice(WARM_UPS)), median(whole.slice(WARM_UPS))];
  return {
    figures: {
      "one bare call": `${one.toFixed(1)} ms`,
      "the outcome, with its receipt stored": `${five.toFixed(1)} ms`,
    },
    targets: [{ label: "the outcome takes times as long", value: five / one, atMost: 1.3 }],
  };
}

export const outcome: Benchmark = {
  name: "outcome",
  title: `an outcome over five providers of ${DELAY_MS} ms through REST, against one bare call`,
  async run() {
    await ensureBuilt();
    const server = await startServer({ ASSAY_ALLOW_HOSTS: LOOPBACK });
    const { providers, close } = await startProviders(Array(5).fill(quote));
    try {
      return await measure(server.url, await newKey(server), providers);
    } finally {
      close();
      await server.stop();
    }
  },
};
