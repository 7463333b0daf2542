import type { Operation } from "../../../openapi/model";
import { compareText, type Node } from "../../../openapi/node";
import { once, type Shape } from "../../../openapi/shape";
import { oncePerName, vocabulary } from "../../../openapi/words";
import { type Fault, notApplicable, operationCheck, passUnless } from "../../check";
import { bodyShapeOf, resourceShapeOf } from "../../contract/bodies";
import { amongPeers, commonest } from "../../contract/prevailing";
import { named } from "../../contract/prose";

const STYLES = [
  ["camelCase", /^[a-z][a-z\d]*[A-Z][A-Za-z\d]*$/],
  ["snake_case", /^[a-z][a-z\d]*_[a-z][a-z\d_]*$/],
  ["kebab-case", /^(?!x-)[a-z][a-z\d]*-[a-z][a-z\d-]*$/],
  ["PascalCase", /^[A-Z][a-z\d]+[A-Z][A-Za-z\d]*$/],
] as const;
type Style = (typeof STYLES)[number][0];

/** OAuth, GraphQL and common gateways spell these, not the API's owner. */
const BORROWED =
  vocabulary(`api-version api_key api-key apiKey access_token refresh_token id_token oauth_token token_type
  expires_in client_id client_secret grant_type redirect_uri response_type code_challenge code_challenge_method
  code_verifier error_description upload_protocol operationName`);

/** A single word fits any style, and so has none. */
const styleOf = oncePerName((name): Style | undefined =>
  BORROWED.has(name) || /^(?:access|refresh)_token_/.test(name)
    ? undefined
    : STYLES.find(([, pattern]) => pattern.test(name))?.[0],
);

interface Name {
  name: string;
  style: Style;
  node: Node;
}

function styled(names: Iterable<[string, Node]>): Name[] {
  const found: Name[] = [];
  for (const [name, node] of names) {
    const style = styleOf(name);
    if (style) found.push({ name, style, node });
  }
  return found;
}

const propertiesOf = once((shape: Shape) => styled(shape.properties));

const namesOf = once((operation: Operation) => ({
  parameters: [
    styled(
      operation.parameters
        .filter((parameter) => parameter.in === "query" || parameter.in === "argument")
        .map(({ name, node }) => [name, node]),
    ),
  ],
  properties: [bodyShapeOf(operation.requestBody?.content ?? []), resourceShapeOf(operation)]
    .filter((shape) => shape !== undefined)
    .map(propertiesOf),
}));

const KINDS = ["parameters", "properties"] as const;

/** Each name votes once, however many operations share it. */
const prevailingStyles = amongPeers((peers) =>
  KINDS.map((kind) => {
    const styles = new Map<string, Style>();
    for (const names of new Set(peers.flatMap((peer) => namesOf(peer)[kind]))) {
      for (const { name, style } of names) styles.set(name, style);
    }
    return commonest(styles.values());
  }),
);

export const namingStyle = operationCheck({
  id: "naming-style",
  category: "consistency",
  weight: 2,
  title: "Names follow one style",
  expected: "Query parameters share one case style, and so do the top-level properties of bodies and listed items.",
  why: "A caller who has seen `created_at` will guess `updated_at`, and be wrong where the style changes.",
  fix: "Rename the odd names to the style that the rest of the API uses, keeping the old ones as aliases.",
  failing: ["has names in another style than the rest", "have names in another style than the rest"],
  tools: true,
  judge(operation, subject) {
    const names = namesOf(operation);
    if (KINDS.every((kind) => names[kind].every((group) => group.length === 0))) {
      return notApplicable("No name has more than one word.");
    }
    const styles = prevailingStyles(operation, subject);
    return passUnless(
      KINDS.flatMap((kind, index): Fault[] => {
        const odd = names[kind].flatMap((group) => group.filter(({ style }) => style !== styles[index]));
        const [first] = odd.sort((a, b) => compareText(a.name, b.name));
        if (!first) return [];
        const spellings = named([...new Set(odd.map(({ name }) => name))]);
        return [
          { message: `The API's ${kind} are mainly in ${styles[index]}, unlike ${spellings}.`, node: first.node },
        ];
      }),
    );
  },
});
