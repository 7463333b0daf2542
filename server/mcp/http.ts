import {
  createMcpHandler,
  hostHeaderValidationResponse,
  localhostAllowedHostnames,
  originValidationResponse,
} from "@modelcontextprotocol/server";
import { Problem } from "@/lib/errors";
import { parseJson } from "@/lib/json";
import { MAX_BODY_BYTES } from "../rest/input";
import { type ApiCaller, apiCaller } from "../runtime/http/api-caller";
import { readBody } from "../runtime/http/read-body";
import { sharedRuntime } from "../runtime/request-context";
import { endpoints } from "../services/endpoints";
import { asProblem } from "../services/faults";
import { invoke } from "../services/use-case";
import { paidCall } from "./payment";
import { mcpServer } from "./server";

export const MCP_PATH = "/api/mcp";

const PARSE_ERROR = -32700;
const SERVER_ERROR = -32000;

const handler = createMcpHandler(({ authInfo, era }) => {
  const caller = authInfo?.extra?.caller as ApiCaller;
  const { context } = caller;
  const offered = endpoints().map((endpoint) => ({
    endpoint,
    paidCall: caller.mustPayFor(endpoint.useCase.access) ? paidCall(endpoint, context, era) : undefined,
    async run(input: unknown) {
      caller.requireKeyFor(endpoint.useCase.access);
      return invoke(endpoint.useCase, input, context);
    },
  }));
  return mcpServer(offered, (error) => asProblem(error, context.runtime.log));
});

const rpcError = (code: number, { message, status, retryAfterSeconds }: Problem) =>
  Response.json(
    { jsonrpc: "2.0", id: null, error: { code, message } },
    { status, headers: retryAfterSeconds ? { "retry-after": `${retryAfterSeconds}` } : {} },
  );

/** Against DNS rebinding and other sites' pages: the SDK's handler checks neither header by itself. */
function refuseStrangers(request: Request, ownUrl: string): Response | undefined {
  const { hostname } = new URL(ownUrl);
  const local = localhostAllowedHostnames();
  return (
    hostHeaderValidationResponse(request, [hostname, ...local]) ??
    originValidationResponse(request, local.includes(hostname) ? local : [hostname])
  );
}

async function answer(request: Request, caller: ApiCaller): Promise<Response> {
  const authInfo = { token: "", clientId: "", scopes: [], extra: { caller } };
  if (request.method !== "POST") return handler.fetch(request, { authInfo });
  const parsedBody = parseJson(new TextDecoder().decode(await readBody(request, MAX_BODY_BYTES, "A request")));
  if (parsedBody === undefined)
    return rpcError(PARSE_ERROR, new Problem("bad-input", "Parse error: the body is not JSON."));
  // Each message of a batch counts as a request, and the first has been counted.
  const { refusal } =
    Array.isArray(parsedBody) && parsedBody.length > 1 ? await apiCaller(request, parsedBody.length - 1) : caller;
  if (refusal) return rpcError(SERVER_ERROR, refusal);
  return handler.fetch(new Request(request.url, { method: "POST", headers: request.headers, signal: request.signal }), {
    authInfo,
    parsedBody,
  });
}

/** Stateless Streamable HTTP, for the 2026 revision and the 2025 ones. */
export async function handleMcp(request: Request): Promise<Response> {
  const { settings, log } = sharedRuntime();
  const refused = refuseStrangers(request, settings.url);
  if (refused) return refused;
  try {
    const caller = await apiCaller(request);
    const { headers, refusal } = caller;
    const response = refusal ? rpcError(SERVER_ERROR, refusal) : await answer(request, caller);
    for (const [name, value] of Object.entries(headers)) response.headers.set(name, value);
    return response;
  } catch (error) {
    return rpcError(SERVER_ERROR, asProblem(error, log));
  }
}
