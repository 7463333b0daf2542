import { fail, pass } from "../../check";
import { missingFrom, siteCheck } from "../../live-check";

export const mcpDeclared = siteCheck({
  id: "mcp-declared",
  category: "discovery",
  weight: 1,
  ax: 6,
  title: "Declares an MCP interface",
  expected: "A card or llms.txt declares an MCP interface with its transport.",
  why: "Most agent hosts connect by MCP, and can only offer a server that they can find.",
  fix: 'Add `"interfaces": { "mcp": { "transport": "streamable-http", "url": "…" } }` to your card, or publish a server card.',
  judge({ mcpInterfaces, mcpMentions, card, serverCard, llms }) {
    const source = serverCard?.state === "found" ? serverCard : card;
    const declared = mcpInterfaces.find(({ transport }) => transport);
    if (declared) return pass(`Declared with the transport ${declared.transport}.`, source.reply.exchange);
    if (mcpMentions.some(({ line }) => /streamable|\bsse\b|transport/i.test(line))) {
      return pass("Declared in llms.txt with its transport.", llms.reply.exchange);
    }
    if (mcpInterfaces.length > 0)
      return fail("The MCP interface names no transport.", { exchange: source.reply.exchange });
    return missingFrom([card, serverCard, llms], "No card declares an MCP interface.");
  },
});
