import { objectOf } from "@/lib/json";
import type { Exchange } from "@/lib/receipt/format";
import type { IterationResult, RequirementResult, SuiteInput, SuiteResult } from "@/lib/suite/result";
import type { Evidence } from "../evidence";
import { placeholderFor } from "../transport/secrets";
import type { JudgeDiscovery } from "./discovery";
import { parseExactJson } from "./exact-json";
import type { Endpoint, Suite } from "./format";
import { parseSuite } from "./parse";
import { detailOf, judgeStep } from "./step";
import { fill, SECRET_PREFIX, Unfillable, Variables, variablesIn } from "./variables";

/** The ids of a run's exchanges. `row` is undefined for a run with no iteration data. */
export const EXCHANGES = {
  suite: "suite",
  row: (row: number) => `row ${row + 1}`,
  step: (row: number | undefined, id: string) => `${row === undefined ? "" : `row ${row + 1} `}step ${id}`,
  /** What the observer saw of a step before its secrets were masked, where masking changed what it missed. */
  unmasked: (step: string) => `unmasked ${step}`,
};

export interface Unmasked {
  passed: boolean;
  missed: string[];
}

/** A capture beats a data row, which beats the caller's variables, which beat the environment. */
export function variablesOf(
  suite: Suite,
  input: Omit<SuiteInput, "target"> & { target?: string },
  secretOf: (name: string) => string,
  row?: object,
): Variables {
  const secrets = new Variables((input.secrets ?? []).map((name) => [SECRET_PREFIX + name, secretOf(name)]));
  const environments = suite.$type === "Suite" ? suite.environments : {};
  const variables = new Variables(secrets);
  for (const [name, value] of Object.entries(environments[input.environment ?? ""]?.vars ?? {})) {
    try {
      variables.set(
        name,
        variablesIn(value).some((used) => used.startsWith(SECRET_PREFIX)) ? fill(value, secrets) : value,
      );
    } catch (error) {
      if (!(error instanceof Unfillable)) throw error;
      // Kept for later, so that only the requirements which use it fail.
      variables.set(name, error);
    }
  }
  const layer = (values: object | undefined, isUntyped: boolean | undefined) => {
    for (const [name, value] of Object.entries(values ?? {})) {
      variables.set(name, value);
      if (isUntyped && typeof value === "string") variables.untyped.add(name);
      else variables.untyped.delete(name);
    }
  };
  layer(input.vars, true);
  if (input.target !== undefined) variables.set("baseUrl", input.target);
  layer(row, input.data?.untyped);
  return variables;
}

const jsonIn = (evidence: Evidence, exchange: Exchange | undefined) =>
  exchange && objectOf(parseExactJson(evidence.text(exchange)));

function judgeEndpoint(
  endpoint: Endpoint,
  variables: Variables,
  exchange: Exchange,
  evidence: Evidence,
): RequirementResult {
  const result = judgeStep(endpoint, variables, exchange, {
    headers: exchange.response?.headers ?? {},
    body: evidence.bytes(exchange),
  });
  const unmasked = jsonIn(evidence, evidence.get(EXCHANGES.unmasked(exchange.id))) as Unmasked | undefined;
  if (!unmasked) return result;
  const { misses = [], cause: _cause, ...facts } = result;
  const real = misses.filter(({ what }) => unmasked.missed.includes(what));
  if (real.length > 0 && real.length === unmasked.missed.length)
    return { ...facts, detail: detailOf(real, exchange), misses: real };
  const outcome = unmasked.passed ? "It met its expectations" : `It missed ${unmasked.missed.join(", ")}`;
  return {
    ...facts,
    verdict: unmasked.passed ? "pass" : "fail",
    detail: `${outcome}, as judged before its secrets were masked.`,
  };
}

/** What a judge knows of a run before it looks at any one iteration. */
export interface Frame {
  suite: Suite;
  input: SuiteInput;
  /** Called only for a requirement that needs it. Undefined when the run stopped before discovery. */
  discovery(): JudgeDiscovery | undefined;
}

export function judgeIteration(
  { suite, input, discovery }: Frame,
  evidence: Evidence,
  row: number | undefined,
): IterationResult {
  const data = row === undefined ? undefined : jsonIn(evidence, evidence.get(EXCHANGES.row(row)));
  const variables = variablesOf(suite, input, placeholderFor, data);
  const requirements = suite.requirements.map((requirement): RequirementResult => {
    const exchange = evidence.get(EXCHANGES.step(row, requirement.id));
    const judged =
      requirement.kind === "endpoint"
        ? exchange && judgeEndpoint(requirement, variables, exchange, evidence)
        : discovery()?.(requirement);
    if (!judged) variables.withhold(requirement);
    return judged ?? { id: requirement.id, verdict: "skipped", detail: "It was not run, because the run had stopped." };
  });
  return { passed: requirements.every(({ verdict }) => verdict === "pass"), requirements };
}

export function resultOf({ suite, input }: Frame, iterations: IterationResult[]): SuiteResult {
  const counts = { pass: 0, fail: 0, skipped: 0 };
  for (const { requirements } of iterations) for (const { verdict } of requirements) counts[verdict]++;
  const { digest, target, environment, data } = input;
  return {
    name: suite.name,
    version: String(suite.version),
    digest,
    target,
    environment,
    passed: counts.pass > 0 && counts.fail + counts.skipped === 0,
    counts,
    ...(data ? { dataDigest: data.digest, iterations } : { requirements: iterations[0]?.requirements }),
  };
}

export const rowsOf = ({ data }: SuiteInput): (number | undefined)[] =>
  data ? Array.from({ length: data.rows }, (_, row) => row) : [undefined];

export function suiteIn(evidence: Evidence): Suite {
  const exchange = evidence.get(EXCHANGES.suite);
  if (!exchange?.response) throw new Error("The evidence lacks the suite.");
  return parseSuite(evidence.bytes(exchange), "The suite", exchange.response.body);
}
