import type { Operation } from "../../../openapi/model";
import { addressOf, originOf, sameDomain, withoutSlash } from "../addresses";

export interface Base {
  /** Without a closing slash. */
  url: string;
  /** The contract does not say that the API is here, so a 404 proves nothing until some operation answers. */
  guessed: boolean;
}

export interface Whereabouts {
  target: string;
  baseUrl: string | undefined;
  /** The address that the contract came from; undefined when the caller supplied it. */
  publishedAt: string | undefined;
}

const baseAt = (origin: string, address: string, guessed: boolean): Base => ({
  url: withoutSlash(origin + new URL(address).pathname),
  guessed,
});

/** `--base-url`; else a server on the target's origin; else one on its domain; else the same path on the target. */
export function baseOf({ servers, path }: Operation, { target, baseUrl, publishedAt }: Whereabouts): Base {
  if (baseUrl) return { url: withoutSlash(baseUrl), guessed: false };
  const { origin, host, pathname } = new URL(target);
  const home = publishedAt === undefined || originOf(publishedAt) === origin;
  const declared = servers.flatMap((server) => {
    const url = addressOf(server.replace(/\{[^{}]*\}/g, "unset"), home ? (publishedAt ?? origin) : origin);
    const relative = !/^(?:[a-z]+:)?\/\//i.test(server);
    return url ? { url, certain: (home || !relative) && !server.includes("{") } : [];
  });

  const typed = target === publishedAt ? "" : withoutSlash(pathname);
  const own = declared.filter(({ url }) => new URL(url).host === host);
  const named = own.find(({ url }) => typed !== "" && withoutSlash(new URL(url).pathname) === typed) ?? own[0];
  if (named) {
    const base = baseAt(origin, named.url, !named.certain);
    const basePath = base.url.slice(origin.length);
    const leavesTyped = !`${basePath}${path}/`.startsWith(`${typed}/`);
    if (!leavesTyped || !(publishedAt?.startsWith(origin + typed) ?? true)) return base;
    // The address was typed with a prefix that the contract does not know of, such as a gateway's stage.
    if (typed.endsWith(basePath)) return { url: origin + typed, guessed: true };
    return { url: base.url, guessed: base.guessed || publishedAt === undefined };
  }
  const sibling = declared.find(({ url, certain }) => certain && sameDomain(url, target));
  if (sibling) return baseAt(originOf(sibling.url), sibling.url, false);
  return baseAt(origin, typed === "" ? (declared[0]?.url ?? origin) : target, true);
}
