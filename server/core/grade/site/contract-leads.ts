import { sameDomain, withoutSlash } from "./addresses";
import { contentOf } from "./files";
import { contractMentions, documentationLinks, linked, looksLikeContract, viewerScripts } from "./links";
import type { Reply } from "./reply";
import type { FrontDoor } from "./surfaces";

/** A place where the contract may be. */
export interface Lead {
  url: string;
  /** `declared` as the contract by a typed link or a card; `mentioned` in text or a page; or a `usual` path. */
  basis: "declared" | "mentioned" | "usual";
  /** It may be a documentation page that names the contract. */
  page?: boolean;
  /** The page that loads it, when it is a viewer's script: its relative addresses start there. */
  loadedBy?: string;
}

const LIKELY_PATHS = [
  "/openapi.yaml",
  "/swagger.json",
  "/docs",
  "/v3/api-docs",
  "/api/openapi.json",
  "/v2/swagger.json",
];
const LESS_LIKELY_PATHS = [
  "/.well-known/openapi.json",
  "/api-docs",
  "/v1/openapi.json",
  "/swagger/v1/swagger.json",
  "/openapi/v1.json",
  "/api/schema/",
  "/api/v1/openapi.json",
  "/v2/openapi.json",
  "/api/v3/openapi.json",
  "/openapi.yml",
  "/swagger.yaml",
  "/api/swagger.json",
  "/v2/api-docs",
  "/api-json",
  "/openapi",
  "/api/docs",
  "/q/openapi",
  "/swagger/doc.json",
  "/documentation/json",
];
const PATHS_UNDER_TARGET = ["/openapi.json", "/swagger.json", "/openapi.yaml", "/docs"];
const MAX_LEADS_FROM_ONE_PLACE = 4;
/** What Swagger UI shows until it is told otherwise. */
const VIEWER_DEFAULT = /^https?:\/\/petstore3?\.swagger\.io\//;

const leads = (urls: string[], basis: Lead["basis"], more?: Partial<Lead>): Lead[] =>
  [...new Set(urls)].slice(0, MAX_LEADS_FROM_ONE_PLACE).map((url) => ({ url, basis, ...more }));

const usual = (base: string, paths: string[]): Lead[] =>
  paths.map((path) => ({ url: base + path, basis: "usual", page: path.endsWith("docs") }));

/** What a page, or a viewer's script, says of where the contract is. */
export function leadsIn(page: Reply, { target }: FrontDoor, loadedBy?: string): Lead[] {
  if (!page.succeeded) return [];
  const mentions = contractMentions(page, loadedBy).filter(
    (url) => !VIEWER_DEFAULT.test(url) || sameDomain(url, target),
  );
  return [
    ...leads(mentions, "mentioned"),
    ...leads(viewerScripts(page), "mentioned", { page: true, loadedBy: page.url }),
  ];
}

/** Best first: what the host declares, then what it mentions on its own domain, then guesses. */
export function leadsFrom(door: FrontDoor): Lead[] {
  const { target, origin, links, browser, agent } = door;
  const cards = [door.agentsJson, door.aiCatalog].flatMap((file) => contentOf(file) ?? []);
  const inLlms = contentOf(door.llms)?.links ?? [];
  const saysContract = (line: string, url: string) =>
    /openapi|swagger/i.test(line) && /\.(?:json|ya?ml)$|spec|api/i.test(url);
  const mentioned = [
    ...leads(
      inLlms.filter(({ url }) => looksLikeContract(url)).map(({ url }) => url),
      "mentioned",
    ),
    ...leads(
      inLlms.filter(({ url, line }) => saysContract(line, url)).map(({ url }) => url),
      "mentioned",
      { page: true },
    ),
    ...leadsIn(browser, door),
    ...leadsIn(agent, door),
  ];
  const ownPages = documentationLinks(browser).filter((url) => sameDomain(url, target));
  const base = withoutSlash(origin + new URL(target).pathname);
  return [
    ...leads([...linked(links, "service-desc"), ...cards.flatMap(({ contracts }) => contracts)], "declared"),
    ...usual(origin, ["/openapi.json"]),
    ...mentioned.filter(({ url }) => sameDomain(url, target)),
    ...leads(linked(links, "service-doc"), "mentioned", { page: true }),
    ...usual(origin, LIKELY_PATHS),
    ...mentioned,
    ...leads(ownPages.slice(0, 2), "mentioned", { page: true }),
    ...usual(origin, LESS_LIKELY_PATHS),
  ].toSpliced(0, 0, ...(base === origin ? [] : usual(base, PATHS_UNDER_TARGET)));
}
