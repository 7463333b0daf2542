import { styleText } from "node:util";
import type { OutcomeResult, ProviderResult } from "@/lib/outcome/result";
import { policySentence, standingTitle } from "@/lib/outcome/wording";
import { markdownCode, markdownText, plain } from "./escape";

const MARKS = {
  chosen: ["green", "✓"],
  agreed: ["green", "✓"],
  unconfirmed: ["yellow", "?"],
  rejected: ["red", "✗"],
} as const;

const exactValue = ({ result, resultJson }: OutcomeResult) => resultJson ?? JSON.stringify(result);

const factsOf = ({ status, latencyMs, priceUsd }: ProviderResult) =>
  [status && `HTTP ${status}`, latencyMs !== null && `${latencyMs} ms`, `$${priceUsd}`].filter(Boolean).join(", ");

export function outcomeText(outcome: OutcomeResult, colour: boolean): string {
  const { verdict, goal, provider, summary, providers, policy, payment } = outcome;
  const paint: typeof styleText = (style, text) => (colour ? styleText(style, text) : text);
  const width = Math.max(...providers.map(({ name }) => plain(name).length));
  const linesFor = (each: ProviderResult) => {
    const [tint, mark] = MARKS[each.standing];
    const said = [plain(each.name).padEnd(width), standingTitle(each).padEnd(15), plain(each.preview ?? "")];
    return [
      `  ${paint(tint, mark)} ${said.join("  ").trimEnd()}  ${paint("dim", `(${factsOf(each)})`)}`,
      ...(each.detail ? [`    ${" ".repeat(width)}  ${plain(each.detail)}`] : []),
    ];
  };
  return [
    `${paint(provider ? "green" : "red", verdict)}  ${plain(goal)}`,
    ...(provider ? [`${paint("bold", plain(exactValue(outcome)))} from ${plain(provider)}`] : []),
    plain(summary),
    "",
    ...providers.flatMap(linesFor),
    "",
    paint("dim", policySentence(policy)),
    paint("dim", payment.note),
  ].join("\n");
}

export function outcomeMarkdown(outcome: OutcomeResult): string {
  const { verdict, goal, provider, summary, providers, policy, payment } = outcome;
  const rowOf = (each: ProviderResult) =>
    [each.name, standingTitle(each), each.preview ?? "", factsOf(each), each.detail ?? ""]
      .map(markdownText)
      .join(" | ");
  return [
    `# ${verdict}: ${markdownText(goal)}`,
    ...(provider ? [`${markdownCode(exactValue(outcome))} from ${markdownText(provider)}`] : []),
    markdownText(summary),
    [
      "| Provider | Standing | Value | Call | Why |",
      "|---|---|---|---|---|",
      ...providers.map((each) => `| ${rowOf(each)} |`),
    ].join("\n"),
    `${markdownText(policySentence(policy))} ${payment.note}`,
  ].join("\n\n");
}
