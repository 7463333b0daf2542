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
    // A contract with no base path of its own, for an address that was typed with one.
    const underTyped = base.url === origin && typed !== "" && !`${path}/`.startsWith(`${typed}/`);
    return underTyped && (publishedAt?.startsWith(origin + typed) ?? true)
      ? { url: origin + typed, guessed: true }
      : base;
  }
  const sibling = declared.find(({ url, certain }) => certain && sameDomain(url, target));
  if (sibling) return baseAt(originOf(sibling.url), sibling.url, false);
  return baseAt(origin, typed === "" ? (declared[0]?.url ?? origin) : target, true);
}
