import { PROBLEM_CODES } from "@/lib/errors";
import { arrayOf, type JsonObject } from "@/lib/json";
import { version } from "@/package.json";
import { endpoints } from "../services/endpoints";
import type { Seller } from "../services/payments/offer";
import { type Endpoint, propertiesOf } from "../services/public-api";
import { REST_BASE } from "./base";
import { exampleOf } from "./examples";
import { successStatusOf, takesIdempotencyKey } from "./handler";
import { takesBody } from "./input";
import { OFFER_PATH } from "./offer";
import { OFFER_RESPONSE, offerContract } from "./offer-contract";
import { problemBody } from "./problems";

const PROBLEM = {
  type: "object",
  description: "An RFC 9457 problem.",
  required: ["type", "title", "status", "detail", "code", "next"],
  properties: {
    type: { type: "string" },
    title: { type: "string" },
    status: { type: "integer" },
    detail: { type: "string", description: "One sentence that names the cause." },
    code: { type: "string", enum: PROBLEM_CODES },
    next: { type: "string", description: "What to do about it." },
  },
};

const header = (description: string) => ({ description, schema: { type: "integer" } });
const RATE_LIMIT_HEADERS = {
  "RateLimit-Limit": header("How many requests a minute the caller may make."),
  "RateLimit-Remaining": header("How many of them are left."),
  "RateLimit-Reset": header("Seconds until the count starts again."),
};

const IDEMPOTENCY_KEY = {
  name: "Idempotency-Key",
  in: "header",
  description: "For 24 hours, the same request with the same key gets the first answer again and does nothing new.",
  schema: { type: "string", minLength: 1, maxLength: 255 },
};

const json = (schema: JsonObject, example: unknown = exampleOf(schema)) => ({
  "application/json": { schema, example },
});

function operationOf(endpoint: Endpoint, { x402 }: Seller) {
  const { useCase, method, path, pathParameters, input, output } = endpoint;
  const required = arrayOf(input.required);
  const fields = Object.entries(propertiesOf(input));
  const inBody = ([name]: [string, unknown]) => takesBody(method) && !pathParameters.includes(name);
  const parameters = fields
    .filter((field) => !inBody(field))
    .map(([name, { description, ...schema }]) => ({
      name,
      in: pathParameters.includes(name) ? "path" : "query",
      required: required.includes(name),
      description,
      schema,
    }));
  const members = Object.fromEntries(fields.filter(inBody));
  const body = {
    type: "object",
    properties: members,
    required: required.filter((name) => String(name) in members),
    additionalProperties: false,
  };
  const isSold = useCase.access === "payer";
  const keyed = [{ apiKey: [] }, ...(isSold && x402 ? [{ x402: [] }] : [])];
  const [summary, ...more] = useCase.description.split(/(?<=\.) /);
  return {
    operationId: useCase.name,
    tags: [
      useCase.access === "anyone"
        ? "No key needed"
        : (path.split("/")[1] ?? "").replace(/^./, (letter) => letter.toUpperCase()),
    ],
    summary,
    description: more.length > 0 ? useCase.description : undefined,
    security: useCase.access === "anyone" ? [{}, ...keyed] : keyed,
    parameters: [...parameters, ...(takesIdempotencyKey(endpoint) ? [IDEMPOTENCY_KEY] : [])],
    requestBody:
      Object.keys(members).length > 0
        ? { required: true, content: json(body, useCase.example ?? exampleOf(body, "required")) }
        : undefined,
    responses: {
      [successStatusOf(endpoint)]: { description: "Done.", headers: RATE_LIMIT_HEADERS, content: json(output) },
      ...(isSold && OFFER_RESPONSE),
      "429": { $ref: "#/components/responses/TooManyRequests" },
      default: { $ref: "#/components/responses/Problem" },
    },
  };
}

/** Assay's own contract, made from the use cases' declarations. */
export function openApiDocument(ownUrl: string, seller: Seller) {
  const offer = offerContract(seller);
  const paths: Record<string, object> = { [OFFER_PATH]: { get: offer.quote } };
  for (const endpoint of endpoints())
    paths[endpoint.path] = { ...paths[endpoint.path], [endpoint.method.toLowerCase()]: operationOf(endpoint, seller) };
  const problem = (description: string, example: Parameters<typeof problemBody>[0]) => ({
    description,
    content: {
      "application/problem+json": {
        schema: { $ref: "#/components/schemas/Problem" },
        example: problemBody(example, ownUrl),
      },
    },
  });
  return {
    openapi: "3.1.0",
    info: {
      title: "Assay",
      version,
      description:
        "Grades APIs, monitors them, and signs a receipt for every verdict. Grading needs no key. The same operations are MCP tools at `/api/mcp`. The examples are made up.",
      license: { name: "MIT", identifier: "MIT" },
    },
    servers: [{ url: REST_BASE }],
    paths,
    components: {
      securitySchemes: {
        apiKey: { type: "http", scheme: "bearer", description: `An API key from ${ownUrl}/dashboard/keys.` },
        ...offer.schemes,
      },
      schemas: { Problem: PROBLEM },
      responses: {
        Offer: offer.response,
        Problem: problem("What went wrong, and what to do next.", {
          status: 404,
          code: "not-found",
          message: "There is no such monitor.",
        }),
        TooManyRequests: {
          ...problem("A rate limit was reached.", {
            status: 429,
            code: "rate-limited",
            message: "Try again in 20 seconds.",
          }),
          headers: { "Retry-After": header("Seconds to wait.") },
        },
      },
    },
  };
}
