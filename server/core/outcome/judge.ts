import { clip } from "@/lib/clip";
import type { OutcomeInput, OutcomeResult, Policy, ProviderResult } from "@/lib/outcome/result";
import { canonicalJson } from "../canonical";
import { digestOf, type Evidence, finalUrl } from "../evidence";
import type { Kind } from "../kind";
import { type Answer, answerOf, type Rejection } from "./answer";
import { add, decimalOf, decimalText } from "./decimal";
import { byName, largestGroups } from "./groups";
import { dependents } from "./sites";
import type { Value } from "./value";

type Usable = Answer & { value: Value };

const PREVIEW_LENGTH = 80;
const NOTHING_PAID = "Prices are quoted, not charged. Nothing was paid to any provider.";

const isUsable = (answer: Answer): answer is Usable => answer.value !== undefined && !answer.rejection;
const namesOf = (group: Answer[]) => group.map(({ name }) => name);
const listed = (group: Answer[]) =>
  namesOf(group).reduce((all, name, at) => all + (at < group.length - 1 ? ", " : " and ") + name);

const byMerit = (a: Answer, b: Answer) =>
  Number(b.schema !== undefined) - Number(a.schema !== undefined) || a.priceUsd - b.priceUsd;
const byChoice = (a: Answer, b: Answer) =>
  byMerit(a, b) || (a.exchange?.ms ?? 0) - (b.exchange?.ms ?? 0) || byName(a, b);
/** Which of two at one place counts can change the verdict, so speed has no say in it. */
const byDirectness = (a: Answer, b: Answer) => a.sites.length - b.sites.length || byMerit(a, b) || byName(a, b);

function recordOf(answer: Answer, standing: ProviderResult["standing"], rejection?: Rejection): ProviderResult {
  const { name, url, urlDigest, resultPath, schema, priceUsd, exchange, value } = answer;
  const answeredAt = exchange?.response && finalUrl(exchange);
  return {
    name,
    standing,
    ...rejection,
    url,
    urlDigest,
    resolvedOrigin: answeredAt && URL.canParse(answeredAt) ? new URL(answeredAt).origin : null,
    resultPath,
    schemaDigest: schema === undefined ? null : digestOf(canonicalJson(schema)),
    replyDigest: exchange?.response?.body ?? null,
    valueDigest: value ? digestOf(value.canonical) : null,
    preview: value ? clip(value.canonical, PREVIEW_LENGTH) : null,
    status: exchange?.response?.status ?? null,
    latencyMs: exchange?.ms ?? null,
    priceUsd,
    ...(answer.private && { private: true }),
  };
}

function summaryOf(best: Usable[], rivals: Usable[], voters: Usable[], asked: number, policy: Policy): string {
  const { minimum_agreement: needed, numeric_tolerance_percent: percent } = policy;
  if (best.length === 0) return `None of the ${asked} providers gave a usable value.`;
  if (voters.length === 1) return `Only ${listed(best)} gave a value that counts, and ${needed} must agree.`;
  if (best.length === 1) return `No two of the ${voters.length} usable values agree.`;
  const agree = `${best.length} of ${asked} providers agree${percent > 0 && best[0]?.value.number ? ` within ${percent}%` : ""}`;
  if (best.length < needed) return `Only ${agree}, and ${needed} must.`;
  if (rivals.length > 0) return `The providers are split evenly: ${listed(best)} against ${listed(rivals)}.`;
  return `${agree}: ${listed(best)}.`;
}

function judge({ target, providers, policy, fixture }: OutcomeInput, evidence: Evidence): OutcomeResult {
  const answers = providers.toSorted(byName).map((provider) => answerOf(provider, policy, evidence));
  for (const { item, on, site } of dependents(answers.filter(isUsable).sort(byDirectness), ({ sites }) => sites))
    item.rejection = {
      reason: "not-independent",
      detail: `It and ${on.name} both lead to ${site}, so they count once.`,
    };

  const voters = answers.filter(isUsable);
  const groups = largestGroups(voters, policy.numeric_tolerance_percent);
  const [best = []] = groups;
  const rivals = groups.find((group) => group.length > 1 && !group.some((member) => best.includes(member))) ?? [];
  const [chosen] = best.length >= policy.minimum_agreement && rivals.length === 0 ? best.toSorted(byChoice) : [];
  const inTheRunning = new Set<Answer>(chosen ? best : groups.flat());

  function record(answer: Answer): ProviderResult {
    if (inTheRunning.has(answer))
      return recordOf(answer, answer === chosen ? "chosen" : chosen ? "agreed" : "unconfirmed");
    const outlier = () => ({
      reason: "outlier" as const,
      detail: `Its value does not agree with each of ${listed(best)}.`,
    });
    return recordOf(answer, "rejected", answer.rejection ?? outlier());
  }

  const quoted = answers
    .flatMap(({ exchange, priceUsd }) => (exchange ? decimalOf(priceUsd) : []))
    .reduce(add, decimalOf(0));
  return {
    verdict: chosen ? "VERIFIED" : "UNVERIFIED",
    ...(chosen && { result: chosen.value.shown, provider: chosen.name }),
    ...(chosen && !chosen.value.isExact && { resultJson: chosen.value.canonical }),
    summary: summaryOf(best, rivals, voters, answers.length, policy),
    goal: target,
    agreement: { count: best.length, providers: namesOf(best), rivals: namesOf(rivals) },
    providers: answers.map(record),
    policy,
    payment: { quotedUsd: Number(decimalText(quoted)), paidUsd: 0, note: NOTHING_PAID },
    ...(fixture && { fixture }),
  };
}

export const outcomeKind: Kind<OutcomeInput, OutcomeResult> = { name: "outcome", version: "1", judge };
