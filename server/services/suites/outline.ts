import { clip } from "@/lib/clip";
import { Problem } from "@/lib/errors";
import type { SuiteOutline } from "@/lib/suite/stored";
import { REQUEST_BUDGET } from "../../core/grade/site/inquiry";
import type { Endpoint, Suite } from "../../core/suite/format";
import { isCredentialName } from "../../core/suite/mask";
import { onlyReads } from "../../core/suite/request";
import { SECRET_PREFIX, usesVariables, variablesIn } from "../../core/suite/variables";

/** Every outline of a workspace is read when one of its monitors is saved. */
const MAX_OUTLINE_LENGTH = 16 * 1024;

export const endpointsOf = ({ requirements }: Suite): Endpoint[] =>
  requirements.filter((requirement) => requirement.kind === "endpoint");

export const environmentsOf = (suite: Suite) => (suite.$type === "Suite" ? suite.environments : {});

/** Discovery runs once, however many rows there are. */
export function requestsOf(suite: Suite, rows = 1): number {
  const { length } = endpointsOf(suite);
  return length * rows + (length < suite.requirements.length ? REQUEST_BUDGET : 0);
}

const distinct = (names: string[]) => [...new Set(names)].sort();
const isSecret = (name: string) => name.startsWith(SECRET_PREFIX);
const secretsAmong = (names: string[]) =>
  distinct(names.filter(isSecret)).map((name) => name.slice(SECRET_PREFIX.length));

export function outlineOf(suite: Suite): SuiteOutline {
  const used = new Set(variablesIn(suite.requirements));
  const endpoints = endpointsOf(suite);
  const credentials = endpoints.map(({ headers = {}, basicAuth }) => [
    Object.entries(headers).filter(([name]) => isCredentialName(name)),
    basicAuth?.password,
  ]);
  const outline: SuiteOutline = {
    name: clip(suite.name, 200),
    version: clip(String(suite.version), 50),
    description: suite.description && clip(suite.description, 500),
    steps: suite.requirements.length,
    requests: requestsOf(suite),
    writes: !endpoints.every(onlyReads),
    secrets: secretsAmong([...used]),
    credentialVariables: distinct(variablesIn(credentials).filter((name) => !isSecret(name))),
    environments: Object.entries(environmentsOf(suite)).map(([name, { vars: { baseUrl, ...vars } = {} }]) => ({
      name,
      baseUrl: typeof baseUrl === "string" && !usesVariables(baseUrl) ? baseUrl : undefined,
      secrets: secretsAmong(variablesIn(Object.entries(vars).filter(([variable]) => used.has(variable)))),
    })),
  };
  if (JSON.stringify(outline).length > MAX_OUTLINE_LENGTH)
    throw new Problem("too-large", "The suite names more environments and secrets than a server takes.");
  return outline;
}
