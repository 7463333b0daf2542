import { objectOf } from "@/lib/json";
import { essenceOf } from "../media-type";
import type { Media, RequestBody } from "../model";
import { Node } from "../node";
import { optional, stringsOf } from "./members";
import type { Declared } from "./parameters";

const MULTIPART = "multipart/form-data";
const URL_ENCODED = "application/x-www-form-urlencoded";

/** A document that names no media type has promised none. */
const ANY_TYPE = ["*/*"];

function typesOf(key: "produces" | "consumes", operation: Node, root: Node): string[] {
  const listed = operation.at(key) ?? root.at(key);
  return [...new Set(stringsOf([listed].flat()).map(essenceOf))];
}

const mediaOf = (types: string[], schema: Node | undefined, hasExample: boolean, node: Node): Media[] =>
  (types.length > 0 ? types : ANY_TYPE).map((type) => ({ type, schema, itemSchema: undefined, hasExample, node }));

export function swaggerResponseContent(response: Node, operation: Node, root: Node): Media[] {
  const schema = optional(response, "schema");
  const hasExample = Object.keys(objectOf(response.at("examples"))).length > 0;
  return schema || hasExample ? mediaOf(typesOf("produces", operation, root), schema, hasExample, response) : [];
}

/** A schema that the document does not write out, at the place of what it is made from. */
class StandIn extends Node {
  readonly #members: Map<string, Node>;

  constructor(
    private readonly place: Node,
    key: string,
    keywords: object,
    members: Node[] = [],
  ) {
    const values = Object.fromEntries(members.map((member) => [member.key, member.value]));
    super({ ...keywords, ...values }, place.source, place.parent, key);
    this.#members = new Map(members.map((member) => [member.key, member]));
  }

  override get pointer(): string {
    return this.place.pointer;
  }

  override get(key: string): Node {
    return this.#members.get(key) ?? super.get(key);
  }

  override children(): Node[] {
    return super.children().map(({ key }) => this.get(key));
  }
}

export function swaggerRequestBody(declared: Declared[], operation: Node, root: Node): RequestBody | undefined {
  const body = declared.findLast(({ location }) => location === "body")?.node;
  if (body) {
    const hasExample = (body.at("x-example") ?? body.at("x-examples")) !== undefined;
    const content = mediaOf(typesOf("consumes", operation, root), optional(body, "schema"), hasExample, body);
    return { required: body.at("required") === true, content, node: body };
  }

  const fields = declared.filter(({ location }) => location === "formData");
  const node = fields[0]?.written.parent;
  if (!node) return undefined;
  const required = fields.filter((field) => field.node.at("required") === true).map(({ name }) => name);
  const members = fields.map((field) => new StandIn(field.node, field.name, schemaOfField(field.node)));
  const properties = new StandIn(node, "properties", {}, members);
  const schema = new StandIn(node, node.key, { type: "object", required }, [properties]);
  const types = typesOf("consumes", operation, root).filter((type) => type === MULTIPART || type === URL_ENCODED);
  if (types.length === 0)
    types.push(fields.some((field) => field.node.at("type") === "file") ? MULTIPART : URL_ENCODED);
  const hasExample = fields.some((field) => field.node.at("x-example") !== undefined);
  return { required: required.length > 0, content: mediaOf(types, schema, hasExample, node), node };
}

function schemaOfField(field: Node): object {
  const { name: _name, in: _in, required: _required, ...schema } = objectOf(field.value);
  return schema;
}

export function swaggerServers(operation: Node, root: Node): string[] {
  const basePath = root.text("basePath")?.replace(/^\/?/, "/") ?? "";
  const host = root.text("host")?.replace(/\/$/, "");
  if (!host) return [basePath || "/"];
  if (host.includes("://")) return [host + basePath];
  const listed = stringsOf(operation.at("schemes") ?? root.at("schemes"));
  const schemes = ["https", "http"].filter((scheme) => listed.includes(scheme));
  return schemes.length > 0 ? schemes.map((scheme) => `${scheme}://${host}${basePath}`) : [`//${host}${basePath}`];
}
