import { notApplicable, operationCheck } from "../../check";
import { isStructured, outcomeOf, typingOfContent, UNRESOLVED, untypedBody } from "../../contract/bodies";

export const requestSchema = operationCheck({
  id: "request-schema",
  category: "schemas",
  weight: 2,
  title: "Request bodies have a schema",
  expected: "Each JSON, XML or form request body has a typed schema. An uploaded file needs none.",
  why: "A body cannot be built, or checked before it is sent, without a schema.",
  fix: "Give the request body's `content` a `schema` that lists its properties.",
  failing: ["takes a body with no schema", "take a body with no schema"],
  appliesTo: ({ requestBody, unresolved }) => requestBody !== undefined || unresolved.includes("requestBody"),
  judge({ method, requestBody }) {
    if (!requestBody) return UNRESOLVED;
    const { content, required, node } = requestBody;
    const typing = typingOfContent(content);
    // Converters leave an empty, optional body on operations that take none.
    if (typing === "untyped" && !required && (content.length === 0 || method === "GET" || method === "DELETE")) {
      return notApplicable("No operation takes a body.");
    }
    const untyped = typing === "untyped" && (content.length === 0 || content.some(isStructured));
    return outcomeOf(untyped ? [untypedBody("The request", content, node)] : [], typing === "unknown");
  },
});
