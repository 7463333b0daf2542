import { Problem } from "@/lib/errors";
import type { JsonObject } from "@/lib/json";
import { type ApiCaller, apiCaller } from "../runtime/http/api-caller";
import { sharedRuntime } from "../runtime/request-context";
import { authorise } from "../services/access";
import { endpoints } from "../services/endpoints";
import { asProblem } from "../services/faults";
import { once } from "../services/idempotency";
import { type Endpoint, perform } from "../services/public-api";
import { invoke } from "../services/use-case";
import { REST_BASE } from "./base";
import { inputOf } from "./input";
import { answerPayer, OFFER_PATH, quote } from "./offer";
import { problemBody } from "./problems";

let routes: { endpoint: Endpoint; pattern: RegExp }[] | undefined;

/** Fewest parameters first, so that `/monitors/export` is not taken for a monitor's id. */
function routesFor(path: string) {
  routes ??= endpoints()
    .toSorted((a, b) => a.pathParameters.length - b.pathParameters.length)
    .map((endpoint) => ({
      endpoint,
      pattern: new RegExp(`^${REST_BASE}${endpoint.path.replaceAll(".", "\\.").replace(/\{\w+\}/g, "([^/]+)")}$`),
    }));
  return routes.flatMap(({ endpoint, pattern }) => {
    const match = pattern.exec(path);
    return match ? { endpoint, segments: match.slice(1) } : [];
  });
}

export const successStatusOf = ({ useCase }: Endpoint): number => (useCase.name.startsWith("create") ? 201 : 200);

export const takesIdempotencyKey = ({ method, useCase }: Endpoint): boolean =>
  method === "POST" && useCase.effect !== "reads";

async function answer(request: Request, caller: ApiCaller, headers: Record<string, string>): Promise<Response> {
  const { context } = caller;
  const { url } = context.runtime.settings;
  const { pathname } = new URL(request.url);
  const isQuote = pathname === REST_BASE + OFFER_PATH;
  if (isQuote && /^(GET|HEAD)$/.test(request.method)) return quote(request, context.runtime, headers);
  const matches = routesFor(pathname);
  const found = matches.find(
    ({ endpoint }) => endpoint.method === (request.method === "HEAD" ? "GET" : request.method),
  );
  if (matches.length === 0 && !isQuote)
    throw new Problem("not-found", `There is no such operation; they are listed at ${url}/openapi.json.`);
  if (!found) {
    const allow = [...new Set(matches.map(({ endpoint }) => endpoint.method))].join(", ") || "GET";
    const problem = problemBody(
      { status: 405, code: "bad-input", message: `This path takes ${allow}, not ${request.method}.` },
      url,
    );
    return Response.json(problem, {
      status: 405,
      headers: { ...headers, allow, "content-type": "application/problem+json" },
    });
  }

  const { endpoint, segments } = found;
  const { useCase } = endpoint;
  async function respond(run: (input: JsonObject) => Promise<unknown>): Promise<Response> {
    const input = await inputOf(endpoint, request, segments);
    const work = async () => JSON.stringify(await perform(endpoint, input, run));
    const key = takesIdempotencyKey(endpoint) ? request.headers.get("idempotency-key") : null;
    const { answer: text, replayed } =
      key === null ? { answer: await work(), replayed: false } : await once(context, key, [useCase.name, input], work);
    return new Response(text, {
      status: successStatusOf(endpoint),
      headers: { ...headers, "content-type": "application/json", ...(replayed && { "idempotent-replayed": "true" }) },
    });
  }
  // Before the body is read, and before an earlier answer could be given again.
  if (caller.mustPayFor(useCase.access)) return answerPayer(endpoint, request, context, headers, respond);
  caller.requireKeyFor(useCase.access);
  authorise(useCase.access, useCase.effect, context.caller.actor, url);
  return respond((checked) => invoke(useCase, checked, context));
}

/** Every use case that has a route, below `/api/v1`. */
export async function handleRest(request: Request): Promise<Response> {
  const headers: Record<string, string> = { "cache-control": "no-store" };
  try {
    const caller = await apiCaller(request);
    Object.assign(headers, caller.headers);
    if (caller.refusal) throw caller.refusal;
    return await answer(request, caller, headers);
  } catch (error) {
    const { log, settings } = sharedRuntime();
    const problem = asProblem(error, log);
    if (problem.retryAfterSeconds) headers["retry-after"] = `${problem.retryAfterSeconds}`;
    if (problem.status === 401) headers["www-authenticate"] = 'Bearer realm="Assay"';
    return Response.json(problemBody(problem, settings.url), {
      status: problem.status,
      headers: { ...headers, "content-type": "application/problem+json" },
    });
  }
}
