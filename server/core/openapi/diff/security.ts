import { arrayOf, isObject } from "@/lib/json";
import type { Contract, Operation } from "../model";
import type { Node } from "../node";
import { optional, stringsOf } from "../operations/members";
import { type Both, each, pairUp } from "./pairing";
import type { Scope } from "./scope";
import { listed, shortened } from "./wording";

/** One way to be let in: each credential that it takes, with its scopes. Empty when it takes none. */
type Option = Map<string, string[]>;

const SWAGGER_FLOWS = new Map([
  ["application", "clientCredentials"],
  ["accessCode", "authorizationCode"],
]);

/** What a client sends for a scheme. The scheme's name never reaches the wire. */
function credentialOf(name: string, scheme: Node | undefined): string {
  const type = scheme?.text("type");
  if (type === "basic") return "HTTP basic";
  if (type === "http") return `HTTP ${scheme?.text("scheme")?.toLowerCase()}`;
  if (type !== "apiKey") return type ?? name;
  const [place, field] = [scheme?.text("in"), scheme?.text("name")];
  return `the key in ${place} ${place === "header" ? field?.toLowerCase() : field}`;
}

function optionsOf(list: Node, { securitySchemes }: Contract): Option[] {
  const options = arrayOf(list.value)
    .filter(isObject)
    .map((requirement) => {
      const option: Option = new Map();
      for (const name of Object.keys(requirement).sort()) {
        const credential = credentialOf(name, securitySchemes.get(name));
        option.set(credential, [...(option.get(credential) ?? []), ...stringsOf(requirement[name])].sort());
      }
      return option;
    });
  return options.length > 0 ? options : [new Map()];
}

const describe = (option: Option) => [...option.keys()].sort().join(" with ");

/** For each option that a client's credentials fit, the scopes that the client lacks. */
const lacking = (held: Option, options: Option[]) =>
  options
    .filter((option) => [...option.keys()].every((credential) => held.has(credential)))
    .map((option) =>
      [...option].flatMap(([name, scopes]) => scopes.filter((scope) => !held.get(name)?.includes(scope))),
    )
    .sort((a, b) => a.length - b.length)[0];

export function compareSecurity(operations: Both<Operation>, contracts: Both<Contract>, scope: Scope): void {
  const listOf = (side: 0 | 1) =>
    optional(operations[side].node, "security") ?? optional(contracts[side].root, "security");
  const places = each([0, 1] as const, (side) => listOf(side) ?? operations[side].node);
  const [before, after] = each([0, 1] as const, (side) => optionsOf(places[side], contracts[side]));
  const say = (rule: Parameters<Scope["report"]>[0], message: string) =>
    scope.report(rule, "security", message, places);

  for (const option of before) {
    const scopes = lacking(option, after);
    if (scopes?.length) say("security-scope-added", `It now also needs the scope ${listed(scopes)}.`);
    else if (scopes) continue;
    else if (option.size === 0) say("security-added", `It now needs ${after.map(describe).join(" or ")}.`);
    else say("security-option-removed", `It can no longer be called with just ${describe(option)}.`);
  }
  for (const option of after) {
    const scopes = lacking(option, before);
    if (scopes?.length) say("security-scope-removed", `It no longer needs the scope ${listed(scopes)}.`);
    else if (scopes) continue;
    else if (option.size === 0) say("security-removed", "It no longer needs credentials.");
    else say("security-option-added", `It can now be called with ${describe(option)}.`);
  }
}

function flowsOf(scheme: Node): { name: string; node: Node }[] {
  const flow = scheme.text("flow");
  if (flow) return [{ name: SWAGGER_FLOWS.get(flow) ?? flow, node: scheme }];
  const flows = scheme.get("flows").children();
  return flows.filter(({ key }) => !key.startsWith("x-")).map((node) => ({ name: node.key, node }));
}

/** How tokens are got, which is the same for every operation. */
export function compareOAuthFlows(contracts: Both<Contract>, report: Scope["report"]): void {
  const schemes = each(contracts, ({ securitySchemes }) =>
    [...securitySchemes].filter(([, node]) => node.at("type") === "oauth2"),
  );
  for (const [[, before], [name, after]] of pairUp(
    schemes,
    ([key]) => key,
    () => "the one left",
  ).pairs) {
    const where = `security scheme ${name}`;
    const { pairs, removed, added } = pairUp(each([before, after], flowsOf), (flow) => flow.name);
    for (const flow of removed)
      report("oauth-flow-removed", where, `The ${flow.name} flow was removed.`, [flow.node, after]);
    for (const flow of added)
      report("oauth-flow-added", where, `The ${flow.name} flow was added.`, [before, flow.node]);
    for (const pair of pairs) {
      for (const key of ["authorizationUrl", "tokenUrl", "refreshUrl"]) {
        const [was, is] = each(pair, ({ node }) => node.text(key));
        if (!was || !is || was === is) continue;
        const message = `The ${key} of the ${pair[1].name} flow changed from ${shortened(was)} to ${shortened(is)}.`;
        report(
          "oauth-url-changed",
          where,
          message,
          each(pair, ({ node }) => node.get(key)),
        );
      }
    }
  }
}
