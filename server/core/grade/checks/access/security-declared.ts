import type { Contract } from "../../../openapi/model";
import type { Node } from "../../../openapi/node";
import { type Check, fail, inconclusive, type Judgement, notApplicable, type Outcome, pass } from "../../check";
import type { Site } from "../../site/site";

const FLOW_NEEDS: Record<string, string[]> = {
  implicit: ["authorizationUrl"],
  password: ["tokenUrl"],
  clientCredentials: ["tokenUrl"],
  application: ["tokenUrl"],
  authorizationCode: ["authorizationUrl", "tokenUrl"],
  accessCode: ["authorizationUrl", "tokenUrl"],
  deviceAuthorization: ["deviceAuthorizationUrl", "tokenUrl"],
};
const SCHEME_NEEDS: Record<string, string[]> = {
  apiKey: ["name", "in"],
  http: ["scheme"],
  openIdConnect: ["openIdConnectUrl"],
  basic: [],
  mutualTLS: [],
};

const needsOf = (table: Record<string, string[]>, key = "") => (Object.hasOwn(table, key) ? table[key] : undefined);

function lackOf(scheme: Node): string | undefined {
  const lacking = (node: Node, needs: string[]) => needs.find((name) => !node.text(name));
  if (scheme.at("type") !== "oauth2")
    return lacking(scheme, needsOf(SCHEME_NEEDS, scheme.text("type")) ?? ["known type"]);
  const flows = scheme.text("flow")
    ? [{ node: scheme, needs: needsOf(FLOW_NEEDS, scheme.text("flow")) }]
    : Object.entries(FLOW_NEEDS).map(([name, needs]) => ({ node: scheme.get("flows").get(name), needs }));
  const lacks = flows.flatMap(({ node, needs }) => (node.exists && needs ? [lacking(node, needs)] : []));
  return lacks.length === 0 ? "flow" : lacks.find(Boolean);
}

function schemeOutcome(name: string, scheme: Node): Outcome {
  if (scheme.reference !== undefined) return inconclusive(`The scheme \`${name}\` is behind a broken reference.`);
  const lack = lackOf(scheme);
  return lack
    ? fail(`The scheme \`${name}\` has no ${lack}.`, { node: scheme })
    : pass("Every security scheme is complete.");
}

function inContract({ securitySchemes, operations }: Contract): Judgement[] {
  const firstUse = new Map(
    operations.toReversed().flatMap((it) => it.security.flat().map((name) => [name, it] as const)),
  );
  const undefinedNames = [...firstUse.keys()].filter((name) => !securitySchemes.has(name) && !/[#/]/.test(name)).sort();
  return [
    ...[...securitySchemes].map(([name, scheme]) => ({ outcome: schemeOutcome(name, scheme) })),
    ...undefinedNames.map((name) => ({
      operation: firstUse.get(name),
      outcome: fail(`It requires the scheme \`${name}\`, which the contract does not define.`),
    })),
  ];
}

const seenLive = ({ probing }: Site): Judgement[] =>
  (probing?.calls ?? []).flatMap(({ operation, attempts: [{ reply, doubt }] }) => {
    if (reply.status !== 401 || doubt) return [];
    const { exchange } = reply;
    const declared = operation.security.some((schemes) => schemes.length > 0);
    return {
      operation,
      outcome: declared
        ? pass(undefined, exchange)
        : fail("It answered 401 but declares no security scheme.", { exchange }),
    };
  });

export const securityDeclared: Check = {
  id: "security-declared",
  category: "access",
  weight: 4,
  live: false,
  title: "Authentication is declared",
  expected: "Whatever answers 401 declares a security scheme, and every scheme is complete.",
  why: "A caller can only send the right credential if the contract says which one, and where it goes.",
  fix: "Define each scheme in full under `components.securitySchemes`, and name it in `security` wherever it is needed.",
  run({ contract, site }) {
    const judgements = [...(contract ? inContract(contract) : []), ...(site ? seenLive(site) : [])];
    return judgements.length > 0
      ? judgements
      : [{ outcome: notApplicable("No security scheme is declared, and nothing answered 401.") }];
  },
};
