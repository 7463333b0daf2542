import type { Node } from "./node";

export type Dialect = "2.0" | "3.0" | "3.1" | "3.2";

/** A document of any dialect, read into one shape. Nodes point at where things are really written. */
export interface Contract {
  dialect: Dialect;
  root: Node;
  title: string | undefined;
  version: string | undefined;
  /** Ordered by path and then method, whatever the order of the document's keys. Webhooks are not among them. */
  operations: Operation[];
  /** Resolved, by name: `components.securitySchemes`, or 2.0's `securityDefinitions`. */
  securitySchemes: Map<string, Node>;
  /** Every `$ref` in the document, or reached from it, that leads nowhere. Walks the document on first use. */
  brokenReferences(): BrokenReference[];
}

export interface BrokenReference {
  node: Node;
  reference: string;
  /** `missing` is the document's fault. `unread` is a file that was not or could not be fetched, and proves nothing. */
  cause: "missing" | "unread";
  message: string;
}

export interface Operation {
  /** An MCP server's tools are operations too: their method is `TOOL` and their path is their name. */
  protocol: "http" | "mcp";
  /** "GET /pets" */
  label: string;
  /** Upper-case. */
  method: string;
  path: string;
  node: Node;
  operationId: string | undefined;
  /** The operation's own, else its path item's. */
  summary: string | undefined;
  description: string | undefined;
  tags: string[];
  deprecated: boolean;
  /** The path item's and its own, resolved. 2.0's `body` and `formData` parameters are the `requestBody`. */
  parameters: Parameter[];
  requestBody: RequestBody | undefined;
  responses: Response[];
  /** The parts whose `$ref` did not resolve, so that nothing is known of them. */
  unresolved: ("parameters" | "requestBody")[];
  /** The requirements in force, its own or the root's: any one will do, and an empty one means that no key is needed. */
  security: string[][];
  /** The nearest `servers`, with variables at their defaults; may be relative or scheme-relative. Never empty. */
  servers: string[];
  /** Present when the operation returns a collection. */
  list: ListTraits | undefined;
}

export interface Parameter {
  name: string;
  /** `argument` is a top-level property of a tool's input. */
  in: "path" | "query" | "querystring" | "header" | "cookie" | "argument";
  required: boolean;
  description: string | undefined;
  /** From `schema` or `content`. In 2.0 it is the parameter itself, which holds its own `type`. */
  schema: Node | undefined;
  /** With the dialect's defaults applied; 2.0's `collectionFormat` is translated. */
  style: string;
  explode: boolean;
  /** The values of its own `example`, `examples` and `x-example`, not its schema's. */
  examples: unknown[];
  node: Node;
}

export interface Media {
  /** Lower-case and without parameters. In 2.0 there is one for each type that is produced or consumed. */
  type: string;
  /** As written: it may be a `$ref`. */
  schema: Node | undefined;
  /** 3.2's schema for each item of a stream. */
  itemSchema: Node | undefined;
  /** It has `example` or `examples` of its own, apart from its schema's. */
  hasExample: boolean;
  node: Node;
}

export interface RequestBody {
  required: boolean;
  content: Media[];
  node: Node;
}

export interface Response {
  /** "200", "4XX" (upper-case) or "default". */
  status: string;
  description: string | undefined;
  content: Media[];
  /** Lower-case names. */
  headers: string[];
  /** Its `$ref` did not resolve, so only the status is known. */
  unresolved: boolean;
  node: Node;
}

/** How a list can be kept small. Each member is what provides it. */
export interface ListTraits {
  /** The envelope's property that holds the items, as a path; empty for a bare array. */
  itemsPath: string[];
  limit: Control | undefined;
  continuation: string | undefined;
  filter: string | undefined;
  fields: string | undefined;
}

/** A parameter, or a property of the body of a searching POST. */
export type Control = Pick<Parameter, "name" | "description" | "required" | "schema" | "node">;
