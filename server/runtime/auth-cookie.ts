import type { Runtime } from "./runtime";
import type { Settings } from "./settings";

type RequestHeaders = Pick<Headers, "get">;

export const isSecure = ({ url }: Settings): boolean => url.startsWith("https:");

/** With the prefix, a browser lets no other subdomain set it. */
export const cookieName = (settings: Settings): string => `${isSecure(settings) ? "__Host-" : ""}assay.session`;

export const authSecret = ({ vault }: Runtime): string => vault.derive("next-auth").toString("base64url");

/**
 * A browser names the page's origin in every request that can change something. SameSite is not enough: it takes
 * another port or subdomain for the same site.
 */
function sentByAnotherSite(headers: RequestHeaders, { url }: Settings): boolean {
  const origin = headers.get("origin");
  if (origin === null || origin === url || headers.get("sec-fetch-site") === "same-origin") return false;
  return origin !== `${new URL(url).protocol}//${headers.get("host")}`;
}

/** The sign-in that a request's cookie names. Whether that still stands is for its row to say. */
export async function sessionIdIn(headers: RequestHeaders, runtime: Runtime): Promise<string | undefined> {
  const name = cookieName(runtime.settings);
  const cookie = headers.get("cookie");
  if (!cookie?.includes(`${name}=`) || sentByAnotherSite(headers, runtime.settings)) return undefined;
  const { getToken } = await import("next-auth/jwt");
  const token = await getToken({ req: { headers: { cookie } }, cookieName: name, secret: authSecret(runtime) });
  return token?.sub;
}
