import { authorizationCheck, fileOutcome } from "../../live-check";

export const mcpOauthProtectedResource = authorizationCheck({
  id: "mcp-oauth-protected-resource",
  weight: 2,
  title: "The MCP server names its authorization server",
  expected: "Protected resource metadata (RFC 9728) gives `resource` and `authorization_servers`.",
  why: "A client that has never seen this server has no other way to find who issues its tokens.",
  fix: "Serve `/.well-known/oauth-protected-resource/<path>` with `resource` and `authorization_servers`.",
  judge: ({ resource }) => fileOutcome(resource),
});
