import { arrayOf, isObject, textOf } from "@/lib/json";
import { METHODS } from "../grammar";
import { detectList } from "../list";
import type { Dialect, Operation } from "../model";
import { compareText, type Node } from "../node";
import { contentOf, requestBodyOf, responsesOf } from "./content";
import { isExtension, membersOf, optional, stringsOf } from "./members";
import { declaredIn, parametersOf } from "./parameters";
import { swaggerRequestBody, swaggerResponseContent, swaggerServers } from "./swagger";

/** What an operation inherits from its path item and its document. */
interface Surroundings {
  root: Node;
  dialect: Dialect;
  path: string;
  pathItem: Map<string, Node>;
  servers: string[];
}

export function readOperations(root: Node, dialect: Dialect): Operation[] {
  const rootServers = serversOf(root.get("servers")) ?? ["/"];
  const operations: Operation[] = [];
  for (const item of membersOf(root.get("paths"))) {
    if (isExtension(item)) continue;
    const pathItem = new Map(membersOf(item).map((member) => [member.key, member]));
    const servers = serversOf(pathItem.get("servers")) ?? rootServers;
    const surroundings = { root, dialect, path: item.key, pathItem, servers };
    for (const [method, node] of methodsOf(pathItem, dialect)) operations.push(operationOf(method, node, surroundings));
  }
  return operations.sort((a, b) => compareText(a.path, b.path) || compareText(a.method, b.method));
}

function methodsOf(pathItem: Map<string, Node>, dialect: Dialect): Map<string, Node> {
  const methods = new Map<string, Node>();
  const additional = dialect === "3.2" && pathItem.get("additionalOperations");
  if (additional) for (const node of membersOf(additional)) methods.set(node.key.toUpperCase(), node);
  for (const node of pathItem.values()) {
    const name = node.key.toLowerCase();
    const isMethod = METHODS.includes(name) || (name === "query" && dialect === "3.2");
    // `GET:` is a mistake, but plainly an operation, unless the right spelling is there too.
    if (isMethod && (name === node.key || !pathItem.has(name))) methods.set(name.toUpperCase(), node);
  }
  return methods;
}

function operationOf(
  method: string,
  written: Node,
  { root, dialect, path, pathItem, servers }: Surroundings,
): Operation {
  const resolved = written.resolve();
  const node = resolved ?? written;
  const isSwagger = dialect === "2.0";
  const { declared, complete } = declaredIn([pathItem.get("parameters"), optional(node, "parameters")]);
  const writtenBody = isSwagger ? undefined : optional(node, "requestBody");
  const body = writtenBody?.resolve();
  const requestBody = isSwagger ? swaggerRequestBody(declared, node, root) : body && requestBodyOf(body);

  const unresolved: Operation["unresolved"] = [];
  if (!resolved || !complete) unresolved.push("parameters");
  // In 2.0 the parameter that did not resolve may be the body.
  if (!requestBody && (!resolved || writtenBody || (isSwagger && !complete))) unresolved.push("requestBody");

  const operation: Operation = {
    protocol: "http",
    label: `${method} ${path}`,
    method,
    path,
    node,
    operationId: node.text("operationId"),
    summary: node.text("summary") ?? textOf(pathItem.get("summary")?.value),
    description: node.text("description") ?? textOf(pathItem.get("description")?.value),
    tags: stringsOf(node.at("tags")),
    deprecated: node.at("deprecated") === true,
    parameters: parametersOf(declared, dialect),
    requestBody,
    responses: responsesOf(node, isSwagger ? (response) => swaggerResponseContent(response, node, root) : contentOf),
    unresolved,
    security: arrayOf(node.at("security") ?? root.at("security"))
      .filter(isObject)
      .map((requirement) => Object.keys(requirement).sort()),
    servers: isSwagger ? swaggerServers(node, root) : (serversOf(optional(node, "servers")) ?? servers),
    list: undefined,
  };
  operation.list = detectList(operation);
  return operation;
}

function serversOf(list: Node | undefined): string[] | undefined {
  const urls = (list?.resolve()?.children() ?? []).flatMap(
    (server) =>
      server
        .text("url")
        ?.trim()
        .replace(/\{([^{}]+)\}/g, (placeholder, name: string) => {
          const variable = server.get("variables").get(name);
          const value = variable.at("default") ?? arrayOf(variable.at("enum"))[0];
          return value === undefined || typeof value === "object" ? placeholder : String(value);
        }) ?? [],
  );
  return urls.length > 0 ? urls : undefined;
}
