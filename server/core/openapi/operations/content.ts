import { objectOf } from "@/lib/json";
import { essenceOf } from "../media-type";
import type { Media, RequestBody, Response } from "../model";
import { compareText, type Node } from "../node";
import { isExtension, membersOf, optional } from "./members";

const byKey = (a: Node, b: Node) => compareText(a.key, b.key);

/** The `content` of an OpenAPI 3 parameter, request body or response. */
export function contentOf(owner: Node): Media[] {
  return membersOf(owner.get("content"))
    .sort(byKey)
    .map((written) => {
      const node = written.resolve();
      return {
        type: essenceOf(written.key),
        // A media type that does not resolve stands in for its schema, which is then unknown rather than absent.
        schema: node ? optional(node, "schema") : written,
        itemSchema: node && optional(node, "itemSchema"),
        hasExample: node?.at("example") !== undefined || Object.keys(objectOf(node?.at("examples"))).length > 0,
        node: node ?? written,
      };
    });
}

export const requestBodyOf = (node: Node): RequestBody => ({
  required: node.at("required") === true,
  content: contentOf(node),
  node,
});

export function responsesOf(operation: Node, readContent: (response: Node) => Media[]): Response[] {
  return membersOf(operation.get("responses"))
    .filter((member) => !isExtension(member))
    .sort(byKey)
    .map((written) => {
      const node = written.resolve();
      const status = written.key.toUpperCase();
      return {
        status: status === "DEFAULT" ? "default" : status,
        description: written.text("description") ?? node?.text("description"),
        content: node ? readContent(node) : [],
        headers: node?.at("headers")
          ? membersOf(node.get("headers"))
              .map(({ key }) => key.toLowerCase())
              .sort()
          : [],
        unresolved: !node,
        node: node ?? written,
      };
    });
}
