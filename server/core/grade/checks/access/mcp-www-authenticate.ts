import { fail, pass } from "../../check";
import { authorizationCheck, fileOutcome } from "../../live-check";

export const mcpWwwAuthenticate = authorizationCheck({
  id: "mcp-www-authenticate",
  weight: 2,
  title: "The MCP server's 401 starts authorization",
  expected: "The 401 has a `Bearer` challenge, with `resource_metadata` unless that is at its well-known address.",
  why: "The challenge is how a client learns that it needs a token, and where to get one.",
  fix: 'Answer 401 with `WWW-Authenticate: Bearer resource_metadata="<address of the metadata>"`.',
  judge({ challenge: { exchange, headers }, bearer, pointer, resource }) {
    const seen = headers["www-authenticate"] ?? "no such header";
    if (!bearer) return fail("The 401 has no `WWW-Authenticate: Bearer` challenge.", { exchange, seen });
    if (pointer || resource.state === "found") return pass("The 401 has a Bearer challenge that leads on.", exchange);
    if (resource.state === "undecided") return fileOutcome(resource);
    return fail("The challenge has no `resource_metadata`, and none is at the well-known address.", { exchange, seen });
  },
});
