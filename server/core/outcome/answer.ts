import type { Policy, ProviderInput } from "@/lib/outcome/result";
import type { Reason } from "@/lib/outcome/wording";
import type { Exchange } from "@/lib/receipt/format";
import type { Evidence } from "../evidence";
import { departureFrom } from "../suite/json-schema";
import { holdsPlaceholder } from "../transport/secrets";
import { keysOf } from "./path";
import { jsonTextOf, valueAt } from "./reply";
import { sitesOf } from "./sites";
import { Unreadable, type Value, valueOfTokens } from "./value";

export const MAX_REPLY_BYTES = 2 ** 20;

export interface Rejection {
  reason: Reason;
  detail: string;
}

/** What one provider gave, before it is compared with the others. */
export interface Answer extends ProviderInput {
  exchange?: Exchange;
  /** Of every address on the way, since whoever redirects chooses the answer. */
  sites: string[];
  /** A value that fails its schema is kept, to be shown. */
  value?: Value;
  rejection?: Rejection;
}

export const exchangeIdOf = (name: string): string => `provider:${name}`;

export const isOverBudget = ({ priceUsd }: ProviderInput, policy: Policy): boolean => priceUsd > policy.max_price_usd;

const rejected = (reason: Reason, detail: string) => ({ rejection: { reason, detail } });

function faultOf({ failure, response, ms }: Exchange, { max_latency_ms: limit }: Policy) {
  if (failure?.code === "timeout" || response?.truncated === "time" || ms > limit)
    return rejected("too-slow", `It did not answer in full within ${limit} ms.`);
  if (!response) return rejected("http-error", failure?.message ?? "It did not answer.");
  const { status, truncated } = response;
  // A part of a body may be valid JSON, and another number.
  if (status < 200 || status > 299 || status === 206) return rejected("http-error", `It answered HTTP ${status}.`);
  if (truncated === "broken") return rejected("invalid-json", "Its reply broke off.");
  if (truncated) return rejected("invalid-json", `Its reply is larger than ${MAX_REPLY_BYTES / 2 ** 20} MB.`);
  return undefined;
}

function mismatchOf({ doubles, isExact }: Value, schema: unknown) {
  const departure = departureFrom(schema, doubles[0]) ?? (isExact ? undefined : departureFrom(schema, doubles[1]));
  if (departure === undefined) return undefined;
  if (typeof departure === "string") return rejected("schema-mismatch", `The value is unchecked: ${departure}.`);
  const place = departure.instancePath && ` at ${departure.instancePath.slice(0, 100).replace(/\p{Cs}$/u, "")}`;
  return rejected("schema-mismatch", `The value${place} ${departure.message}.`);
}

function valueIn(bytes: Uint8Array, { resultPath, schema }: ProviderInput): Pick<Answer, "value" | "rejection"> {
  const json = jsonTextOf(bytes);
  if (json === undefined) return rejected("invalid-json", "Its reply is not JSON.");
  const where = resultPath === "" ? "the top of its reply" : resultPath;
  const { tokens, isRepeated } = valueAt(json, keysOf(resultPath) as string[]);
  if (isRepeated) return rejected("invalid-json", `Its reply gives a key of ${where} twice, so it has two readings.`);
  if (tokens.length === 0) return rejected("missing-path", `There is nothing at ${where}.`);
  if (tokens[0] === "null") return rejected("missing-path", `There is null at ${where}.`);
  // Two different secrets leave the same placeholder, which must never count as agreement.
  if (tokens.some(holdsPlaceholder))
    return rejected("missing-path", `The value at ${where} repeats what may be a secret, so it was not recorded.`);
  try {
    const value = valueOfTokens(tokens);
    return { value, ...(schema !== undefined && mismatchOf(value, schema)) };
  } catch (error) {
    if (error instanceof Unreadable) return rejected("invalid-json", `The value ${error.message}.`);
    throw error;
  }
}

export function answerOf(provider: ProviderInput, policy: Policy, evidence: Evidence): Answer {
  if (isOverBudget(provider, policy)) {
    const detail = `Its price of $${provider.priceUsd} is over $${policy.max_price_usd}, so it was not called.`;
    return { ...provider, sites: [], ...rejected("over-budget", detail) };
  }
  const exchange = evidence.get(exchangeIdOf(provider.name));
  if (!exchange) throw new Error(`The evidence has no call of ${provider.name}.`);
  const way = [provider.url, ...(exchange.redirects ?? []).map(({ location }) => location)];
  const known = way.filter((address) => URL.canParse(address));
  const isHidden = known.length < way.length;
  return {
    ...provider,
    exchange,
    sites: [...new Set(known.flatMap((address) => sitesOf(new URL(address))))],
    ...(faultOf(exchange, policy) ??
      (isHidden
        ? rejected("not-independent", "It redirects to an address that could not be recorded.")
        : valueIn(evidence.bytes(exchange), provider))),
  };
}
