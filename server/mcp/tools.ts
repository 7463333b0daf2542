import type { CallToolResult, Tool } from "@modelcontextprotocol/server";
import type { Problem } from "@/lib/errors";
import type { JsonObject } from "@/lib/json";
import { type Declaration, type Endpoint, perform, propertiesOf } from "../services/public-api";

/** An endpoint, and the way that this server has of running it. */
export interface Offered {
  endpoint: Endpoint<Declaration>;
  run(input: JsonObject): Promise<unknown>;
}

/** An agent pays for every token, so a list's page is smaller here than over REST unless it asks for more. */
const PAGE_ITEMS = 10;
/** About 2,000 tokens, at the three characters that a token of JSON takes. */
const ANSWER_CHARACTERS = 6000;

const titleOf = (tool: string) =>
  tool
    .replaceAll("_", " ")
    .replace(/^./, (letter) => letter.toUpperCase())
    .replace(/\bapi\b/, "API");

export function definitionOf({ tool, useCase, input, output, method, itemFields }: Endpoint<Declaration>): Tool {
  const { description, effect, access, reachesOut } = useCase;
  const properties = propertiesOf(input);
  const paged =
    itemFields.length > 0
      ? { ...input, properties: { ...properties, limit: { ...properties.limit, default: PAGE_ITEMS } } }
      : input;
  return {
    name: tool,
    title: titleOf(tool),
    description: access === "anyone" ? description : `${description} Needs an API key.`,
    inputSchema: paged as Tool["inputSchema"],
    outputSchema: output as Tool["outputSchema"],
    annotations: {
      readOnlyHint: effect === "reads",
      // Changing a thing overwrites what it was.
      destructiveHint: effect === "deletes" || (effect === "writes" && method !== "POST"),
      idempotentHint: effect === "reads" || method !== "POST",
      openWorldHint: reachesOut === true,
    },
  };
}

export async function callTool({ endpoint, run }: Offered, input: JsonObject): Promise<CallToolResult> {
  const bounded = endpoint.itemFields.length > 0 && input.limit === undefined;
  for (let limit = PAGE_ITEMS; ; limit = Math.floor(limit / 2)) {
    const text = JSON.stringify(await perform(endpoint, bounded ? { ...input, limit } : input, run));
    if (!bounded || limit === 1 || text.length <= ANSWER_CHARACTERS)
      return { content: [{ type: "text", text }], structuredContent: JSON.parse(text) };
  }
}

/** In the result and not as a protocol error, so that the model reads it and can mend its call. */
export const toolError = ({ code, message }: Problem): CallToolResult => ({
  isError: true,
  content: [{ type: "text", text: `${message} (${code})` }],
});
