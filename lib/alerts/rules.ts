import { z } from "zod";

export const RULE_TITLES = {
  failing: "Failing",
  regression: "Grade regression",
  breaking: "Breaking change",
  drift: "Shape drift",
  latency: "Slow replies",
  certificate: "Certificate expiring",
  unchecked: "Cannot be checked",
} as const;

export type RuleId = keyof typeof RULE_TITLES;
export const RULE_IDS = Object.keys(RULE_TITLES) as RuleId[];

/** Only a grade has a score and a contract, and an outcome keeps no shapes of replies. */
export const appliesTo = (kind: string, rule: RuleId): boolean =>
  rule === "regression" || rule === "breaking" ? kind === "grade" : rule !== "drift" || kind !== "outcome";

export const DEFAULTS = { failures: 2, of: 3, points: 3, latencyOf: 20, days: 7 } as const;
/** From this interval up, waiting for a second failed run would take too long. */
const SLOW_SECONDS = 3600;

const onOrOff = <Options extends z.ZodType>(options: Options) => z.union([z.boolean(), options]).optional();

/** The `alerts` field of a monitor's definition. */
export const alertRulesSchema = z.strictObject({
  failing: onOrOff(
    z
      .strictObject({
        failures: z.int().min(1).max(30).optional().describe("How many failed runs open an incident."),
        of: z.int().min(1).max(30).optional().describe("Among how many of the latest runs."),
      })
      .refine(({ failures = 1, of = 30 }) => failures <= of, "asks for more failures than there are runs"),
  ).describe("On unless false: 2 of the last 3 runs failed, or one run of a monitor that runs hourly or less often."),
  regression: onOrOff(
    z.strictObject({ points: z.number().min(0.1).max(100).optional().describe("The fall in score that counts.") }),
  ).describe("On unless false: the letter fell, or the score fell 3 points below its best."),
  breaking: z.boolean().optional().describe("On unless false: the contract changed in a way that breaks callers."),
  drift: z.boolean().optional().describe("On unless false: a field of a reply vanished or changed its type."),
  latency: z
    .union([
      z.literal(false),
      z.strictObject({
        p95Ms: z.int().min(1).max(60_000).describe("The most that the 95th percentile may be, in milliseconds."),
        of: z.int().min(20).max(100).optional().describe("Over how many of the latest runs; 20 unless given."),
      }),
    ])
    .optional()
    .describe("Off unless given: the 95th percentile of latency passed a limit."),
  certificate: onOrOff(
    z.strictObject({ days: z.int().min(1).max(90).optional().describe("How many days ahead to warn.") }),
  ).describe("On unless false: the TLS certificate ends within 7 days."),
  unchecked: z.boolean().optional().describe("On unless false: every run for an hour or more was inconclusive."),
  channels: z
    .array(z.string().trim().min(1).max(100))
    .max(50)
    .optional()
    .describe("The names of the channels to tell. All unless given; none if empty."),
});

export type AlertRules = z.output<typeof alertRulesSchema>;

export interface RuleSettings {
  failing: { failures: number; of: number };
  regression: { points: number };
  breaking: object;
  drift: object;
  latency: { p95Ms: number; of: number };
  certificate: { days: number };
  unchecked: object;
}

const optionsOf = <Options extends object>(rule: boolean | Options | undefined): Partial<Options> | undefined =>
  rule === false ? undefined : typeof rule === "object" ? rule : {};

function failingSettings(given: Partial<RuleSettings["failing"]>, everySeconds: number): RuleSettings["failing"] {
  const failures = given.failures ?? Math.min(everySeconds >= SLOW_SECONDS ? 1 : DEFAULTS.failures, given.of ?? 30);
  return { failures, of: given.of ?? Math.max(failures, DEFAULTS.of) };
}

/** The rules that are on, with their defaults filled in. */
export function settingsOf(rules: AlertRules, everySeconds: number): Partial<RuleSettings> {
  const failing = optionsOf(rules.failing);
  const regression = optionsOf(rules.regression);
  const certificate = optionsOf(rules.certificate);
  return {
    failing: failing && failingSettings(failing, everySeconds),
    regression: regression && { points: regression.points ?? DEFAULTS.points },
    breaking: optionsOf(rules.breaking),
    drift: optionsOf(rules.drift),
    latency: rules.latency ? { p95Ms: rules.latency.p95Ms, of: rules.latency.of ?? DEFAULTS.latencyOf } : undefined,
    certificate: certificate && { days: certificate.days ?? DEFAULTS.days },
    unchecked: optionsOf(rules.unchecked),
  };
}
