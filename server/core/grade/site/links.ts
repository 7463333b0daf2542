import LinkHeader from "http-link-header";
import { arrayOf, type JsonObject, objectOf } from "@/lib/json";
import { addressOf } from "./addresses";
import { Flaw } from "./files";
import type { Reply } from "./reply";

export interface Link {
  rel: string;
  url: string;
}

const MAX_PAGE_TEXT = 512 * 1024;

export const linked = (links: Link[], rel: string): string[] =>
  links.filter((link) => link.rel === rel).map(({ url }) => url);

function headerLinks({ headers, url }: Reply): Link[] {
  try {
    return LinkHeader.parse(headers.link ?? "").refs.flatMap(({ rel, uri }) => linksTo(uri, rel, url));
  } catch {
    return [];
  }
}

function linksTo(href: unknown, rels: string | undefined, base: string): Link[] {
  const url = addressOf(href, base);
  return url && rels ? rels.split(/\s+/).map((rel) => ({ rel: rel.toLowerCase(), url })) : [];
}

const attribute = (tag: string, name: string) =>
  new RegExp(`\\s${name}\\s*=\\s*(?:"([^"]*)"|'([^']*)'|([^\\s>]+))`, "i")
    .exec(tag)
    ?.slice(1)
    .join("")
    .replaceAll("&amp;", "&");

const tagsOf = (page: Reply, name: string): string[] =>
  page.isHtml ? (page.text.slice(0, MAX_PAGE_TEXT).match(new RegExp(`<${name}\\s[^<>]*`, "gi")) ?? []) : [];

/** The typed links of a reply: its `Link` header, and a page's `<link>` elements. */
export const typedLinks = (reply: Reply): Link[] => [
  ...headerLinks(reply),
  ...tagsOf(reply, "link").flatMap((tag) => linksTo(attribute(tag, "href"), attribute(tag, "rel"), reply.url)),
];

/** RFC 9727. */
export function readApiCatalog(json: JsonObject, base: string): Link[] | Flaw {
  const links = arrayOf(json.linkset)
    .flatMap((context) => Object.entries(objectOf(context)))
    .flatMap(([rel, targets]) => arrayOf(targets).flatMap((target) => linksTo(objectOf(target).href, rel, base)));
  return links.length > 0 ? links : new Flaw("is not a linkset with a link in it");
}

/** By its address alone. */
export const looksLikeContract = (url: string): boolean =>
  /(?:openapi|swagger|api-docs|api[-_.]?spec|\boas\b)[^?]{0,200}\.(?:json|ya?ml)(?:\?|$)|\/(?:api-docs|openapi)(?:\?|$)/i.test(
    url.slice(url.indexOf("/", "https://".length)),
  );

// How Swagger UI, Redoc, Scalar, RapiDoc and Elements are told which document to show.
const VIEWER_SETTING =
  /(?:\bspec-?url|\bdata-url|\bapiDescriptionUrl|\bRedoc\.init|\b(?:swagger)?url)(?:\\?["']|&quot;)?\s{0,4}[:=(]\s{0,4}(?:\\?["'`]|&quot;)([^\s"'`<>\\&]{1,300})/gi;
const VIEWER = /swagger|redoc|scalar|rapidoc|elements-api|api-reference/i;
const QUOTED = /["'(]([^\s"'()<>]{1,300})(?=["')])/g;

/** The addresses in a documentation page, its set-up script or a root document that may be the contract. */
export function contractMentions(page: Reply, base = page.url): string[] {
  const text = page.text.slice(0, MAX_PAGE_TEXT);
  const found = (pattern: RegExp, keep: (written: string) => boolean) =>
    [...text.matchAll(pattern)].flatMap(([, written = ""]) => (keep(written) && addressOf(written, base)) || []);
  const shown = VIEWER.test(text) ? found(VIEWER_SETTING, (it) => /\.(?:json|ya?ml)\b|api|spec|schema/i.test(it)) : [];
  return [...shown, ...found(QUOTED, (written) => looksLikeContract(`https://host/${written}`))];
}

/** Swagger UI keeps its settings in a script of its own. */
export const viewerScripts = (page: Reply): string[] =>
  tagsOf(page, "script")
    .flatMap((tag) => addressOf(attribute(tag, "src"), page.url) ?? [])
    .filter((url) => /swagger-(?:initializer|ui-init)/.test(url));

export const documentationLinks = (page: Reply): string[] =>
  tagsOf(page, "a")
    .flatMap((tag) => addressOf(attribute(tag, "href"), page.url) ?? [])
    .filter((url) => /\/(?:docs?|api-?docs|api-reference|reference|swagger(?:-ui)?|redoc|developers?)\/?$/i.test(url));
