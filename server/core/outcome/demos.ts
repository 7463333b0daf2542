import { type Answer, json } from "../samples/answer";
import { serveBundled } from "../samples/serve";
import { createTransport } from "../transport/transport";
import { planOutcome } from "./plan";
import type { OutcomeRequest } from "./request";
import { type OutcomeRun, runOutcome } from "./run";

const expected_schema = { type: "number", exclusiveMinimum: 0 };

/** Made-up carriers on reserved names: two agree, one has the wrong type, and one is down. */
const CARRIERS: { name: string; path: string; price: number; answer: Answer }[] = [
  { name: "alder", path: "quote.amount_usd", price: 0.004, answer: json({ quote: { amount_usd: 12.4 } }) },
  { name: "birch", path: "rates[0].total", price: 0.002, answer: json({ rates: [{ total: 12.45 }] }) },
  { name: "cedar", path: "price", price: 0.001, answer: json({ price: "$12.40" }) },
  { name: "dune", path: "amount", price: 0.003, answer: json({ error: "Down for maintenance." }, 503) },
];

const hostOf = (name: string) => `${name}-parcels.test`;

/** Over real HTTP, through a transport of its own that is opened to these four names and nothing else. */
export async function runFixture(): Promise<OutcomeRun> {
  const { input, calls } = planOutcome({
    goal: "Get a delivery quote (fixture)",
    providers: CARRIERS.map(({ name, path, price }) => ({
      name,
      url: `http://${hostOf(name)}/quote?parcel=2kg`,
      result_path: path,
      expected_schema,
      price_usd: price,
    })),
    constraints: { max_price_usd: 0.01, max_latency_ms: 3000, numeric_tolerance_percent: 1 },
  });
  const { port, close } = await serveBundled(
    (_target, { host }) => CARRIERS.find(({ name }) => hostOf(name) === host)?.answer ?? json({}, 404),
  );
  const transport = createTransport({ bundled: Object.fromEntries(CARRIERS.map(({ name }) => [hostOf(name), port])) });
  try {
    return await runOutcome({ input: { ...input, fixture: true }, calls }, transport);
  } finally {
    await transport.close();
    await close();
  }
}

export const LIVE_RATE: OutcomeRequest = {
  goal: "The USD to EUR rate",
  providers: [
    {
      name: "Frankfurter",
      url: "https://api.frankfurter.dev/v1/latest?base=USD&symbols=EUR",
      result_path: "rates.EUR",
    },
    { name: "Floatrates", url: "https://www.floatrates.com/daily/usd.json", result_path: "eur.rate" },
    { name: "ExchangeRate-API", url: "https://open.er-api.com/v6/latest/USD", result_path: "rates.EUR" },
  ].map((provider) => ({ ...provider, expected_schema })),
  constraints: { numeric_tolerance_percent: 2 },
};
