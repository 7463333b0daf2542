import { ProtocolError, ProtocolErrorCode, ResourceNotFoundError, Server } from "@modelcontextprotocol/server";
import type { Problem } from "@/lib/errors";
import { version } from "@/package.json";
import { HANDLE_SCHEME } from "../services/agent/summary";
import { AUDIT_PROMPT, auditPrompt } from "./prompt";
import { callTool, definitionOf, type Offered, toolError } from "./tools";

export const SERVER_INFO = { name: "assay", title: "Assay", version };

const INSTRUCTIONS =
  "Assay tells you whether an API can be trusted. verify_domain grades a live API and score_api its OpenAPI document; " +
  "neither needs a key. Answers are summaries: get_scorecard reads the rest. " +
  "verify_pinned_spec runs an acceptance suite. resolve_verified_outcome gives a value only if independent providers " +
  "agree on it. Call register_contract before a write to another system and, if its reply is lost, verify_effect in " +
  "place of writing again. These and monitors take an API key.";

const HANDLE = /^readiness:\/\/([0-9a-f]{32})\/?(?:\?page=(\d{1,6}))?$/;

const SCORECARD = {
  uriTemplate: `${HANDLE_SCHEME}{id}{?page}`,
  name: "scorecard",
  title: "Scorecard",
  description: "The whole scorecard of a grade, by page. Each page names the next.",
  mimeType: "application/json",
};

const invalid = (message: string) => new ProtocolError(ProtocolErrorCode.InvalidParams, message);

/**
 * The SDK's low-level server: over HTTP one is made for each request, and the high-level one would convert every
 * tool's schemas each time. `explain` says what a caller may be told of an error.
 */
export function mcpServer(offered: Offered[], explain: (error: unknown) => Problem): Server {
  const server = new Server(SERVER_INFO, {
    capabilities: { tools: {}, resources: {}, prompts: {} },
    instructions: INSTRUCTIONS,
  });
  const named = (name: string) => offered.find(({ endpoint }) => endpoint.tool === name);

  server.setRequestHandler("tools/list", () => ({ tools: offered.map(({ endpoint }) => definitionOf(endpoint)) }));
  server.setRequestHandler("tools/call", async ({ params }) => {
    const tool = named(params.name);
    if (!tool) throw invalid(`Unknown tool: name ${JSON.stringify(params.name.slice(0, 100))} is not in tools/list.`);
    const input = params.arguments ?? {};
    return (tool.paidCall?.(input, params._meta) ?? callTool(tool, input)).catch((error) => toolError(explain(error)));
  });

  server.setRequestHandler("resources/list", () => ({ resources: [] }));
  server.setRequestHandler("resources/templates/list", () => ({ resourceTemplates: [SCORECARD] }));
  server.setRequestHandler("resources/read", async ({ params: { uri } }) => {
    const [, scorecardId, page = "1"] = HANDLE.exec(uri) ?? [];
    if (!scorecardId) throw new ResourceNotFoundError(uri);
    try {
      const text = JSON.stringify(await named("get_scorecard")?.run({ scorecardId, page: Number(page) }));
      return { contents: [{ uri, mimeType: SCORECARD.mimeType, text }] };
    } catch (error) {
      const { code, message } = explain(error);
      if (code === "not-found") throw new ResourceNotFoundError(uri, message);
      throw code === "bad-input" ? invalid(message) : new ProtocolError(ProtocolErrorCode.InternalError, message);
    }
  });

  server.setRequestHandler("prompts/list", () => ({ prompts: [AUDIT_PROMPT] }));
  server.setRequestHandler("prompts/get", ({ params }) => {
    if (params.name !== AUDIT_PROMPT.name) throw invalid(`Unknown prompt: name must be ${AUDIT_PROMPT.name}.`);
    return auditPrompt(params.arguments ?? {});
  });
  return server;
}
