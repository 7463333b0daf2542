import { fail, inconclusive, notApplicable, pass } from "../../check";
import { siteCheck } from "../../live-check";

export const mcpLive = siteCheck({
  id: "mcp-live",
  category: "access",
  weight: 4,
  title: "The MCP server answers",
  expected: "A remote MCP server answers discovery, in the 2026 revision or an older one, and lists its tools.",
  why: "A host that cannot list a server's tools cannot use any of them.",
  fix: "Answer `server/discover` or `initialize`, and `tools/list`, over Streamable HTTP at the declared address.",
  judge({ mcp }) {
    if (!mcp) return notApplicable("No remote MCP server is declared or was found.");
    const { url, session, listing, declaration } = mcp;
    if (!session) return inconclusive(`${url} is on another domain, which Assay does not call for this host.`);
    const { exchange, obstacle, status } = listing?.reply ?? session.last;
    if (listing?.tools?.length) return pass(`It speaks revision ${session.revision} and lists its tools.`, exchange);
    if (obstacle) return inconclusive(obstacle, exchange);
    if (status === 401 || status === 403)
      return inconclusive(`${url} lists its tools only to a caller with credentials.`, exchange);
    if (session.revision) return fail(`${url} answers discovery but lists no tools.`, { exchange });
    if (declaration?.isSse) return inconclusive(`${url} speaks only the retired HTTP+SSE transport.`, exchange);
    return fail(`${url} answered neither \`server/discover\` nor \`initialize\`.`, {
      exchange,
      seen: `HTTP ${status}`,
    });
  },
});
