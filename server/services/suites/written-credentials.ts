import { Problem } from "@/lib/errors";
import type { Endpoint, Suite } from "../../core/suite/format";
import { variablesOf } from "../../core/suite/judge";
import { credentialsOf } from "../../core/suite/mask";
import { asText, fillText, Unfillable, type Variables } from "../../core/suite/variables";
import { keyInQuery } from "../monitors/addresses";
import { endpointsOf, environmentsOf } from "./outline";

/** What a step must be turned away with is no credential. */
const expectsRefusal = ({ expect }: Endpoint) => [expect.status].flat().every((status) => status === 401);

function hasKeyInQuery({ path, query = {} }: Endpoint, variables: Variables): boolean {
  const pairs = [...new URLSearchParams(/\?(.*)/s.exec(path)?.[1]), ...Object.entries(query)];
  return pairs.some(([name, value]) => {
    try {
      return keyInQuery(`?${new URLSearchParams([[name, fillText(asText(value), variables)]])}`);
    } catch (error) {
      if (error instanceof Unfillable) return false;
      throw error;
    }
  });
}

/** With no secret set, whatever credential a step could still send is written in the file. */
export function refuseWrittenCredential(suite: Suite): void {
  const steps = endpointsOf(suite)
    .filter((step) => !expectsRefusal(step))
    .map((step) => ({ step, alone: { ...suite, requirements: [step] } }));
  for (const environment of [undefined, ...Object.keys(environmentsOf(suite))]) {
    const variables = variablesOf(suite, { digest: "", seed: 0, environment }, () => "");
    for (const { step, alone } of steps) {
      const [written] = credentialsOf(alone, variables);
      if (!written && !hasKeyInQuery(step, variables)) continue;
      const place = written ? `the ${written.header} header` : "the query";
      const source = environment === undefined ? "" : `, from the environment "${environment}"`;
      throw new Problem(
        "bad-input",
        `"${suite.name}" has a credential written in it (${place} of "${step.id}"${source}), which every member could read; store it as a secret and write {{env.NAME}}.`,
      );
    }
  }
}
