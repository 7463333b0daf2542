import type { CallToolResult, Tool } from "@modelcontextprotocol/server";
import { z } from "zod";
import type { Problem } from "@/lib/errors";
import { arrayOf, type JsonObject, textOf } from "@/lib/json";
import { fitsAnAgent } from "../core/agent/budget";
import { checkedInput } from "../services/input-faults";
import { type Declaration, type Endpoint, perform, propertiesOf } from "../services/public-api";
import { abridge } from "./abridge";

/** An endpoint, and the way that this server has of running it. */
export interface Offered {
  endpoint: Endpoint<Declaration>;
  run(input: JsonObject): Promise<unknown>;
  /** Takes the whole call instead, with its `_meta`, for a caller who has to pay. */
  paidCall?(input: JsonObject, meta?: JsonObject): Promise<CallToolResult>;
}

/** An agent pays for every token, so a list's page is smaller here than over REST unless it asks for more. */
const PAGE_ITEMS = 10;

const DETAIL = z.object({
  detail: z
    .enum(["summary", "full"])
    .default("summary")
    .describe("A `summary` past 2,000 tokens is cut short, and its `abridged` says where."),
});
const DETAIL_PROPERTY = propertiesOf(z.toJSONSchema(DETAIL));

const titleOf = (tool: string) =>
  tool
    .replaceAll("_", " ")
    .replace(/^./, (letter) => letter.toUpperCase())
    .replace(/\bapi\b/, "API");

export function definitionOf({ tool, useCase, input, output, method, itemFields }: Endpoint<Declaration>): Tool {
  const { description, effect, access, reachesOut } = useCase;
  const properties = {
    ...propertiesOf(input),
    ...(itemFields.length > 0 && { limit: { ...propertiesOf(input).limit, default: PAGE_ITEMS } }),
    ...(useCase.abridgeable && DETAIL_PROPERTY),
  };
  return {
    name: tool,
    title: titleOf(tool),
    description:
      access === "anyone"
        ? description
        : `${description} Needs an API key${access === "payer" ? ", or payment as offered" : ""}.`,
    inputSchema: { ...input, type: "object", properties } as Tool["inputSchema"],
    outputSchema: output as Tool["outputSchema"],
    annotations: {
      readOnlyHint: effect === "reads",
      // Changing a thing overwrites what it was.
      destructiveHint:
        useCase.destructive === true || effect === "deletes" || (effect === "writes" && method !== "POST"),
      idempotentHint: effect === "reads" || method !== "POST",
      openWorldHint: reachesOut === true,
    },
  };
}

async function boundedPage({ endpoint, run }: Offered, input: JsonObject): Promise<JsonObject> {
  const { cursorAfter } = endpoint.useCase;
  let page = await perform(endpoint, { ...input, limit: PAGE_ITEMS }, run);
  for (let items = arrayOf(page.items); items.length > 1 && !fitsAnAgent(page); items = arrayOf(page.items)) {
    const limit = Math.floor(items.length / 2);
    page = cursorAfter
      ? { ...page, items: items.slice(0, limit), nextCursor: cursorAfter(textOf(input.cursor), limit) }
      : await perform(endpoint, { ...input, limit }, run);
  }
  return page;
}

async function answerTo(tool: Offered, input: JsonObject): Promise<JsonObject> {
  const { endpoint, run } = tool;
  if (endpoint.itemFields.length > 0 && input.limit === undefined) return boundedPage(tool, input);
  if (!endpoint.useCase.abridgeable) return perform(endpoint, input, run);
  const { detail: _detail, ...asked } = input;
  const { detail } = checkedInput(DETAIL, input);
  const whole = await perform(endpoint, asked, run);
  return detail === "full" ? whole : abridge(whole);
}

export async function callTool(tool: Offered, input: JsonObject): Promise<CallToolResult> {
  const text = JSON.stringify(await answerTo(tool, input));
  return { content: [{ type: "text", text }], structuredContent: JSON.parse(text) };
}

/** In the result and not as a protocol error, so that the model reads it and can mend its call. */
export const toolError = ({ code, message }: Problem): CallToolResult => ({
  isError: true,
  content: [{ type: "text", text: `${message} (${code})` }],
});
