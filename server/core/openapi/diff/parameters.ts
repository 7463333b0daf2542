import type { Operation, Parameter } from "../model";
import { nonNullShapeOf } from "../shape";
import { type Both, each, pairUp } from "./pairing";
import type { Scope } from "./scope";

export const PATH_VARIABLE = /\{[^{}]*\}/g;

/** A parameter under what identifies it on the wire: a path parameter's position, or another's name. */
function keyed({ parameters, path }: Operation) {
  const variables: string[] = path.match(PATH_VARIABLE) ?? [];
  return parameters.flatMap((parameter) => {
    const name = parameter.in === "header" ? parameter.name.toLowerCase() : parameter.name;
    // The media types say what these two may be.
    if (parameter.in === "header" && (name === "accept" || name === "content-type")) return [];
    const position = parameter.in === "path" ? variables.indexOf(`{${name}}`) : -1;
    return {
      parameter,
      key: `${parameter.in} ${parameter.in === "querystring" ? "" : position < 0 ? name : position}`,
    };
  });
}

const whereOf = (parameter: Parameter) => `${parameter.in} parameter ${parameter.name}`;

/** How a value is written out, as far as that shows for its type. */
function styleOf({ style, explode, schema }: Parameter): string {
  const types = schema ? nonNullShapeOf(schema).types : [];
  if (!types.includes("array") && !types.includes("object"))
    return style === "label" || style === "matrix" ? style : "plain";
  if (style === "deepObject" || (style === "simple" && !types.includes("object"))) return style;
  // Exploded, the delimited styles all repeat the name.
  return explode ? `exploded ${style.endsWith("Delimited") ? "form" : style}` : style;
}

function comparePair(parameters: Both<Parameter>, scope: Scope): void {
  const [before, after] = parameters;
  const where = whereOf(after);
  const places = each(parameters, ({ node }) => node);
  if (before.required !== after.required) {
    const now = after.required ? "required" : "optional";
    scope.report(`parameter-became-${now}`, where, `The parameter became ${now}.`, places);
  }
  const [was, is] = each(parameters, styleOf);
  // A plain value that became a list, or the reverse, is reported as a change of type.
  if (was !== is && !([was, is].includes("plain") && ![was, is].some((style) => /^(label|matrix)$/.test(style)))) {
    scope.report("parameter-style-changed", where, `Its style changed from ${was} to ${is}.`, places);
  }
  if (after.node !== after.schema && after.node.at("deprecated") === true && before.node.at("deprecated") !== true) {
    scope.report("parameter-deprecated", where, "The parameter is now deprecated.", places);
  }
  scope.compareSchemas("request", where, [before.schema, after.schema], places);
}

export function compareParameters(operations: Both<Operation>, scope: Scope): void {
  const { pairs, removed, added } = pairUp(each(operations, keyed), ({ key }) => key);
  for (const pair of pairs)
    comparePair(
      each(pair, ({ parameter }) => parameter),
      scope,
    );

  const [before, after] = each(operations, ({ node }) => node);
  const [oldIsPartial, newIsPartial] = each(operations, ({ unresolved }) => unresolved.includes("parameters"));
  scope.isUnknown("parameters", [oldIsPartial, newIsPartial], [before, after]);
  // The path itself says which path parameters there are, declared or not.
  for (const { parameter } of newIsPartial ? [] : removed) {
    if (parameter.in === "path") continue;
    scope.report("parameter-removed", whereOf(parameter), "The parameter was removed.", [parameter.node, after]);
  }
  for (const { parameter } of oldIsPartial ? [] : added) {
    if (parameter.in === "path") continue;
    const [rule, kind] = parameter.required
      ? (["required-parameter-added", "A required"] as const)
      : (["parameter-added", "An optional"] as const);
    scope.report(rule, whereOf(parameter), `${kind} parameter was added.`, [before, parameter.node]);
  }
}
