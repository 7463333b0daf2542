import { z } from "zod";
import { formatNumber } from "@/lib/format";
import { parseTarget } from "@/lib/grade/target";
import { environmentIn, HOSTED, type SuiteOutline, secretsReadBy } from "@/lib/suite/stored";
import { SECRET_PREFIX } from "../../../core/suite/variables";
import { noSuchSecret } from "../../credentials/named-secrets";
import { clearanceFor, NOT_BOTH, wholeTarget } from "../../suites/clearance";
import { environment, suiteDigest, timeoutSeconds, variables } from "../../suites/fields";
import { suiteBytes } from "../../suites/store";
import type { Fault } from "../faults";
import type { Permissions } from "../permission";
import { address } from "./address";
import { defineMonitorKind } from "./kind";

const fields = z.object({
  suite: suiteDigest.describe("The digest of a suite that the workspace has stored. Makes this a suite monitor."),
  target: address
    .refine((text) => !text.includes("?"), "may have a path, but not a query")
    .describe("For a suite: the API's address, with any base path."),
  environment,
  variables,
  timeoutSeconds,
});

type Input = z.output<typeof fields>;

/** What the scheduler must know of the suite without reading it. A stored suite never changes, so this stays true. */
interface Derived {
  requests: number;
  writes: boolean;
  /** As `env.NAME`, by which a secret's monitors are found. */
  secrets: string[];
}

const derivedOf = (input: Input) => (input as Input & { derived: Derived }).derived;

const badField = (field: keyof Input, message: string): Fault => ({ code: "bad-input", field, message });

function environmentFault({ environment: chosen }: Input, outline: SuiteOutline): Fault | undefined {
  const names = outline.environments.map(({ name }) => name);
  if (environmentIn(outline, chosen) || (chosen === undefined && names.length === 0)) return undefined;
  const have = names.length > 0 ? `it has ${names.join(", ")}` : "it has none";
  return badField("environment", `Choose one of the suite's environments: ${have}.`);
}

function variablesFault({ variables = {} }: Input, { credentialVariables }: SuiteOutline): Fault | undefined {
  const sent = Object.keys(variables).find((name) => credentialVariables.includes(name));
  const advice = "store it as a secret, and write {{env.NAME}} in the suite";
  return sent === undefined
    ? undefined
    : badField("variables", `The suite sends ${sent} as a credential, and every member could read it here; ${advice}.`);
}

/** Without its secret a monitor could never tell anything, and so would never alert. */
function secretFault(input: Input, outline: SuiteOutline, { credentials }: Permissions): Fault | undefined {
  const { scheme, host } = parseTarget(input.target);
  const origin = `${scheme ?? "https"}://${host}`;
  const unset = secretsReadBy(outline, input.environment).find((name) => {
    const stored = credentials.get(name);
    return stored?.type !== "secret" || stored.origin !== origin;
  });
  return unset === undefined ? undefined : badField("suite", noSuchSecret(unset, origin));
}

export const suiteMonitorKind = defineMonitorKind({
  name: "suite",
  key: "suite",
  fields,
  minSeconds: 60,
  heavy: true,
  targetOf: ({ target }) => target,
  requestsOf: (input) => derivedOf(input).requests,
  writes: (input) => derivedOf(input).writes,

  derive(input, { suites }): Derived {
    const outline = suites.get(input.suite)?.();
    const secrets = outline ? secretsReadBy(outline, input.environment).map((name) => SECRET_PREFIX + name) : [];
    return { requests: outline?.requests ?? 0, writes: outline?.writes ?? false, secrets };
  },

  faultOf(input, permissions, credential) {
    const outline = permissions.suites.get(input.suite)?.();
    if (!outline) return badField("suite", "This workspace has stored no suite with that digest.");
    if (credential !== null && derivedOf(input).secrets.length > 0)
      return { code: "bad-input", field: "credential", message: NOT_BOTH };
    const size = Math.max(outline.requests, outline.steps);
    if (size > HOSTED.requests)
      return badField(
        "suite",
        `The suite makes ${formatNumber(size)} requests, and a run may make ${HOSTED.requests}.`,
      );
    return (
      environmentFault(input, outline) ?? variablesFault(input, outline) ?? secretFault(input, outline, permissions)
    );
  },

  async run({ input, workspaceId, seed, headers, noWrites, memory, stamp }, runtime) {
    const { secrets: read } = derivedOf(input);
    const { suite, environment, variables, timeoutSeconds } = input;
    const bytes = await suiteBytes(runtime.db, workspaceId, suite);
    const target = await wholeTarget(runtime, input.target);
    const secrets = read.map((name) => name.slice(SECRET_PREFIX.length));
    const done = await runtime.jobs.run("monitorSuite", {
      order: { bytes, expectedDigest: suite, environment, variables, timeoutSeconds, seed },
      clearance: await clearanceFor(runtime, workspaceId, { target, headers, noWrites, secrets }),
      stamp,
      before: memory === null ? undefined : JSON.parse(memory),
    });
    return { ...done, memory: JSON.stringify(done.memory) };
  },
});
