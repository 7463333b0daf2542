import type { CallToolResult } from "@modelcontextprotocol/server";
import type { SettleResponse } from "@x402/core/types";
import { isProblem } from "@/lib/errors";
import type { JsonObject } from "@/lib/json";
import { offerOf, paymentRequiredOf, unpaidText } from "../services/payments/offer";
import { purchase } from "../services/payments/purchase";
import type { Endpoint } from "../services/public-api";
import type { Context } from "../services/use-case";
import { callTool } from "./tools";

const PAYMENT = "x402/payment";
const SETTLEMENT = "x402/payment-response";

/**
 * Calls a paid tool for a caller with no key, by x402's MCP transport. The 1.x client holds even an error's
 * `structuredContent` to the tool's output schema, so in its era an offer is text alone, which x402 clients also read.
 */
export function paidCall(endpoint: Endpoint, context: Context, era: "legacy" | "modern") {
  const { useCase, tool } = endpoint;
  const { runtime } = context;

  function offer(error: string, settlement?: SettleResponse): CallToolResult {
    const required = paymentRequiredOf(useCase, runtime, `mcp://tool/${tool}`, error);
    const body = { ...offerOf(useCase, runtime), error, ...required, ...(settlement && { [SETTLEMENT]: settlement }) };
    return {
      isError: true,
      content: [{ type: "text", text: JSON.stringify(body) }],
      ...(era === "modern" && { structuredContent: body }),
    };
  }

  return async (input: JsonObject, meta: JsonObject = {}): Promise<CallToolResult> => {
    const sent = meta[PAYMENT];
    if (sent === undefined) return offer(unpaidText(useCase, runtime));
    let settlement: SettleResponse | undefined;
    const onSettlement = (response: SettleResponse) => {
      settlement = response;
    };
    try {
      const run = (checked: JsonObject) => purchase({ useCase, input: checked, sent, onSettlement }, context);
      const result = await callTool({ endpoint, run }, input);
      return settlement ? { ...result, _meta: { [SETTLEMENT]: settlement } } : result;
    } catch (error) {
      if (isProblem(error) && error.code === "payment-required") return offer(error.message, settlement);
      throw error;
    }
  };
}
