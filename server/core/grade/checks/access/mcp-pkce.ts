import { arrayOf } from "@/lib/json";
import { authorizationCheck } from "../../live-check";
import { offers } from "./server-metadata";

export const mcpPkce = authorizationCheck({
  id: "mcp-pkce",
  weight: 2,
  title: "Authorization uses PKCE",
  expected: "The authorization server lists `S256` in `code_challenge_methods_supported`.",
  why: "MCP clients must refuse to go on when the server does not say that it supports PKCE.",
  fix: 'Support PKCE, and publish `"code_challenge_methods_supported": ["S256"]`.',
  judge: (authorization) =>
    offers(authorization, "PKCE with S256", (metadata) =>
      arrayOf(metadata.code_challenge_methods_supported).includes("S256"),
    ),
});
