import { inconclusive } from "../../check";
import { authorizationCheck, fileOutcome } from "../../live-check";

export const mcpOauthAsMetadata = authorizationCheck({
  id: "mcp-oauth-as-metadata",
  weight: 2,
  title: "The authorization server describes itself",
  expected: "RFC 8414 or OpenID metadata gives the same `issuer`, and the authorization and token endpoints.",
  why: "A client reads where to send its user, and where to get the token, from this metadata.",
  fix: "Serve `/.well-known/oauth-authorization-server` with `issuer`, `authorization_endpoint` and `token_endpoint`.",
  judge: ({ server }) => (server ? fileOutcome(server) : inconclusive("No authorization server is named.")),
});
