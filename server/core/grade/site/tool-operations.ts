import { arrayOf, isObject, type JsonObject, textOf } from "@/lib/json";
import { detectList } from "../../openapi/list";
import type { Operation, Parameter } from "../../openapi/model";
import { compareText, Node, type Source, unescapePointerToken } from "../../openapi/node";
import { shapeOf } from "../../openapi/shape";

const SCHEMA_KEYS = ["inputSchema", "outputSchema"];

/** Each of a tool's schemas is a document of its own, so `#` means the schema and not the list. */
function sourceOf(url: string): Source {
  return {
    url,
    linesOf: () => new Map(),
    target(reference, from) {
      let schema: Node | undefined;
      for (let node: Node | undefined = from; node; node = node.parent)
        if (SCHEMA_KEYS.includes(node.key)) schema = node;
      if (!schema || !/^#(?:\/|$)/.test(reference)) return undefined;
      const tokens = reference.split("/").slice(1).map(unescapePointerToken);
      const target = tokens.reduce((node, token) => node.get(token), schema);
      return target.exists ? target : undefined;
    },
  };
}

function argumentsOf(input: Node): Parameter[] {
  const { properties, required } = shapeOf(input);
  return [...properties.values()]
    .sort((a, b) => compareText(a.key, b.key))
    .map((node) => ({
      name: node.key,
      in: "argument",
      required: required.includes(node.key),
      description: textOf(shapeOf(node).keyword("description")),
      schema: node,
      style: "form",
      explode: true,
      examples: arrayOf(node.at("examples")),
      node,
    }));
}

function operationOf(node: Node): Operation {
  const name = node.text("name") as string;
  const output = node.get("outputSchema");
  const media = { type: "application/json", schema: output, itemSchema: undefined, hasExample: false, node: output };
  const content = isObject(output.value) ? [media] : [];
  const operation: Operation = {
    protocol: "mcp",
    label: `TOOL ${name}`,
    method: "TOOL",
    path: name,
    node,
    operationId: name,
    summary: node.text("title") ?? node.get("annotations").text("title"),
    description: node.text("description"),
    tags: [],
    deprecated: false,
    parameters: argumentsOf(node.get("inputSchema")),
    requestBody: undefined,
    responses: [{ status: "200", description: undefined, content, headers: [], unresolved: false, node }],
    unresolved: [],
    security: [],
    servers: [node.source.url],
    list: undefined,
  };
  operation.list = detectList(operation);
  return operation;
}

export const toolOperations = (tools: JsonObject[], url: string): Operation[] =>
  new Node({ tools }, sourceOf(url))
    .get("tools")
    .children()
    .map(operationOf)
    .sort((a, b) => compareText(a.path, b.path));
