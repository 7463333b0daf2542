import { Problem } from "@/lib/errors";
import type { OutcomeInput, ProviderInput } from "@/lib/outcome/result";
import { DEFAULT_POLICY } from "@/lib/outcome/wording";
import { canonicalJson } from "../canonical";
import { digestOf } from "../evidence";
import { isOverBudget } from "./answer";
import { byName } from "./groups";
import { redactedUrl } from "./redact";
import { dependenceAmong, type OutcomeRequest, PROVIDER_FIELDS, type ProviderRequest } from "./request";

/** `credential` gives a private provider's headers, or rejects with a `Problem` that says why it cannot. */
export type Provider = ProviderRequest & { credential?: () => Promise<Record<string, string>> };

export interface Call {
  provider: ProviderInput;
  /** Exact, and so never recorded. */
  url: string;
  credential?: Provider["credential"];
}

export interface OutcomePlan {
  input: OutcomeInput;
  /** One for each provider within the budget. */
  calls: Call[];
}

export function urlOf(url: string, query: Provider["query"]): string {
  if (!query) return url;
  const whole = new URL(url);
  for (const [parameter, value] of Object.entries(query)) whole.searchParams.set(parameter, String(value));
  return whole.href;
}

function checkedUrl({ name, url, query }: Provider): string {
  if (url === undefined) throw new Problem("bad-input", `The provider "${name}" needs a url.`);
  const { data, error } = PROVIDER_FIELDS.url.safeParse(urlOf(url, query));
  if (error) throw new Problem("bad-input", `With its query, the url of "${name}" ${error.issues[0]?.message}.`);
  return data;
}

function callOf(given: Provider): Call {
  const { name, result_path: resultPath = "", expected_schema: schema, price_usd: priceUsd = 0, credential } = given;
  const url = checkedUrl(given);
  const provider: ProviderInput = {
    name,
    url: redactedUrl(new URL(url).href),
    urlDigest: digestOf(url),
    resultPath,
    // In the order that a receipt stores it, so that a replay meets the same fault first.
    ...(schema && { schema: JSON.parse(canonicalJson(schema)) }),
    priceUsd,
    ...(credential && { private: true }),
  };
  return { provider, url: new URL(url).href, credential };
}

/** Throws a `Problem` for a request that cannot be run. */
export function planOutcome({
  goal,
  providers,
  constraints,
}: Omit<OutcomeRequest, "providers"> & { providers: Provider[] }): OutcomePlan {
  const dependence = dependenceAmong(providers);
  if (dependence) throw new Problem("bad-input", `The providers ${dependence}.`);
  const given = Object.entries(constraints ?? {}).filter(([, value]) => value !== undefined);
  const policy = { ...DEFAULT_POLICY, ...Object.fromEntries(given) };
  const calls = providers.toSorted(byName).map(callOf);
  const target = goal || `The answer of ${calls.map(({ provider }) => provider.name).join(", ")}`;
  return {
    input: { target, providers: calls.map(({ provider }) => provider), policy },
    calls: calls.filter(({ provider }) => !isOverBudget(provider, policy)),
  };
}
