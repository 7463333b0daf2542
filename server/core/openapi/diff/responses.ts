import type { Operation, Response } from "../model";
import type { Node } from "../node";
import { contentOf } from "../operations/content";
import { membersOf, optional } from "../operations/members";
import { isSuccess } from "../status";
import { compareContent } from "./content";
import { type Both, each, pairUp } from "./pairing";
import type { Scope } from "./scope";

const headersOf = ({ node }: Response) =>
  membersOf(node.get("headers"))
    .map((written) => ({ name: written.key.toLowerCase(), node: written.resolve() ?? written }))
    .filter(({ name }) => name !== "content-type");

/** In Swagger 2.0 a header holds its own type. */
const schemaOf = (header: Node) => optional(header, "schema") ?? contentOf(header)[0]?.schema ?? header;

function compareHeaders(responses: Both<Response>, scope: Scope): void {
  const [before, after] = responses;
  if (before.headers.length + after.headers.length === 0) return;
  const whereOf = (name: string) => `response ${after.status} header ${name}`;
  const { pairs, removed, added } = pairUp(each(responses, headersOf), ({ name }) => name);
  for (const pair of pairs) {
    const where = whereOf(pair[1].name);
    const places = each(pair, ({ node }) => node);
    const [was, is] = each(places, (node) => (node.at("required") === true ? "required" : "optional"));
    if (was !== is) scope.report(`response-header-became-${is}`, where, `The header became ${is}.`, places);
    scope.compareSchemas("response", where, each(places, schemaOf), places);
  }
  // Two spellings of one name pair with nothing, yet the header is still there.
  for (const { name, node } of removed.filter(({ name }) => !after.headers.includes(name))) {
    const rule = node.at("required") === true ? "required-response-header-removed" : "response-header-removed";
    scope.report(rule, whereOf(name), "The header was removed.", [node, after.node]);
  }
  for (const { name, node } of added.filter(({ name }) => !before.headers.includes(name))) {
    scope.report("response-header-added", whereOf(name), "A header was added.", [before.node, node]);
  }
}

/** The entry that describes a response's status: its own, its range, or a `default` that stands for success. */
function describing(responses: Response[], response: Response): Response | undefined {
  const find = (wanted: string) => responses.find(({ status }) => status === wanted);
  const onlyDefault = response.status.startsWith("2") && !responses.some(isSuccess) ? find("default") : undefined;
  return find(response.status) ?? find(`${response.status[0]}XX`) ?? onlyDefault;
}

export function compareResponses(operations: Both<Operation>, scope: Scope): void {
  const [before, after] = operations;
  const successors = new Map(before.responses.map((old) => [old, describing(after.responses, old)]));
  const pairs = [...successors].flatMap(([old, now]) => (now ? [[old, now] as const] : []));
  const continued = new Set(successors.values());
  for (const now of after.responses.filter((response) => !continued.has(response))) {
    const old = describing(before.responses, now);
    const rule = isSuccess(now) ? "success-response-added" : "error-response-added";
    if (old) pairs.push([old, now]);
    else scope.report(rule, `response ${now.status}`, "The response was added.", [before.node, now.node]);
  }
  for (const old of before.responses.filter((response) => !pairs.some(([paired]) => paired === response))) {
    const rule = isSuccess(old) ? "success-response-removed" : "error-response-removed";
    scope.report(rule, `response ${old.status}`, "The response was removed.", [old.node, after.node]);
  }
  for (const pair of pairs) {
    const where = `response ${pair[1].status}`;
    if (
      scope.isUnknown(
        where,
        each(pair, ({ unresolved }) => unresolved),
        each(pair, ({ node }) => node),
      )
    )
      continue;
    compareContent("response", `${where} body`, pair, scope);
    compareHeaders(pair, scope);
  }
}
