import { fail, inconclusive, pass } from "../../check";
import { authorizationCheck } from "../../live-check";

/** As clients compare them: the same origin, and the server's path at or below the resource's. */
function identifies(resource: string, server: string): boolean {
  if (!URL.canParse(resource) || resource.includes("#")) return false;
  const [named, called] = [new URL(resource), new URL(server)];
  const folder = ({ pathname }: URL) => pathname.replace(/\/?$/, "/");
  return named.origin === called.origin && folder(called).startsWith(folder(named));
}

export const mcpOauthResourceIndicators = authorizationCheck({
  id: "mcp-oauth-resource-indicators",
  weight: 1,
  title: "Tokens are bound to this MCP server",
  expected: "The metadata's `resource` is the server's own address, for a client to send as its RFC 8707 indicator.",
  why: "Clients refuse a `resource` that is not the server they called, since its token could be used elsewhere.",
  fix: "Set `resource` to the MCP server's address, and accept it as the `resource` parameter when issuing tokens.",
  judge({ resource, server }, url) {
    const { exchange } = resource.reply;
    if (resource.state !== "found") return inconclusive("The protected resource metadata could not be read.", exchange);
    const seen = resource.content.resource;
    if (!identifies(seen, url))
      return fail("`resource` is not this server's address.", { exchange, expected: url, seen });
    if (server?.state === "found" && server.content.resource_indicators_supported === false) {
      return fail("The authorization server says that it ignores resource indicators.", {
        exchange: server.reply.exchange,
      });
    }
    return pass(`\`resource\` is ${seen}.`, exchange);
  },
});
