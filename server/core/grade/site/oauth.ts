import { arrayOf, type JsonObject, textOf } from "@/lib/json";
import { addressOf, withoutSlash } from "./addresses";
import { bestOf, contentOf, type File, type Files, Flaw } from "./files";
import type { Reply } from "./reply";

export interface ProtectedResource {
  resource: string;
  issuer: string;
}

/** How a protected MCP server tells a client to get a token. */
export interface Authorization {
  /** The 401. */
  challenge: Reply;
  bearer: boolean;
  /** The challenge's `resource_metadata`. */
  pointer: string | undefined;
  resource: File<ProtectedResource>;
  /** Undefined when no authorization server was named. */
  server: File<JsonObject> | undefined;
}

function readResource(json: JsonObject): ProtectedResource | Flaw {
  const resource = textOf(json.resource);
  const [issuer] = arrayOf(json.authorization_servers).filter((server) => addressOf(server));
  if (!resource) return new Flaw("names no `resource`");
  return typeof issuer === "string" ? { resource, issuer } : new Flaw("names no `authorization_servers`");
}

const readServer = (issuer: string) => (json: JsonObject) => {
  const missing = ["issuer", "authorization_endpoint", "token_endpoint"].find((name) => !addressOf(json[name]));
  if (missing) return new Flaw(`has no \`${missing}\``);
  const stated = withoutSlash(json.issuer as string);
  // Multi-tenant issuers leave a placeholder where the tenant goes.
  const matches =
    stated === withoutSlash(issuer) || (stated.includes("{") && issuer.startsWith(stated.split("{")[0] ?? ""));
  return matches ? json : new Flaw(`is for the issuer ${stated}, not ${issuer}`);
};

/** Asks each place in turn, as a client would, and stops at the first that has it. */
function firstFound<Content>(urls: string[], read: (url: string) => File<Content>): File<Content> {
  const files: File<Content>[] = [];
  for (const url of new Set(urls)) {
    const file = read(url);
    files.push(file);
    if (file.state === "found" || file.reply.pending) break;
  }
  return bestOf(...(files as [File<Content>]));
}

function resourceLocations(url: string): string[] {
  const { origin, pathname } = new URL(url);
  const wellKnown = `${origin}/.well-known/oauth-protected-resource`;
  return [wellKnown + withoutSlash(pathname), wellKnown];
}

function serverLocations(issuer: string): string[] {
  const { origin, pathname } = new URL(issuer);
  const path = withoutSlash(pathname);
  return [
    `${origin}/.well-known/oauth-authorization-server${path}`,
    `${origin}/.well-known/openid-configuration${path}`,
    `${origin}${path}/.well-known/openid-configuration`,
  ];
}

export function followAuthorization(files: Files, url: string, challenge: Reply): Authorization {
  const header = challenge.headers["www-authenticate"] ?? "";
  const [, quoted, bare] = /resource_metadata\s*=\s*(?:"([^"]*)"|([^\s,]+))/i.exec(header) ?? [];
  const pointer = addressOf(quoted ?? bare, url);
  const resource = firstFound(pointer ? [pointer] : resourceLocations(url), (at) => files.readJson(at, readResource));
  const issuer = contentOf(resource)?.issuer;
  return {
    challenge,
    bearer: /(?:^|,)\s*Bearer\b/i.test(header),
    pointer,
    resource,
    server: issuer ? firstFound(serverLocations(issuer), (at) => files.readJson(at, readServer(issuer))) : undefined,
  };
}
