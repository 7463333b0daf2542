import { Problem } from "@/lib/errors";
import { isObject, type JsonObject, objectOf } from "@/lib/json";
import type { Exchange } from "@/lib/receipt/format";
import type { Evidence } from "../evidence";
import { type File, Files, isLocal } from "./files";
import { MAX_DOCUMENT_BYTES } from "./limits";
import type { Dialect } from "./model";
import { parseFile } from "./text/parse";

/** The scheme of a document that came as bytes. Nothing resolves against it, so it has no neighbours to read. */
export const UPLOAD_SCHEME = "upload:";

const EMBEDDED = { start: '\n  "swaggerDoc": ', end: "\n  }" };

export const tooLarge = (name: string): Problem =>
  new Problem("too-large", `${name} is larger than the limit of ${MAX_DOCUMENT_BYTES / 2 ** 20} MB.`);

/** The root file of a contract, or a `Problem` that says what the exchange holds instead. */
export function openDocument(evidence: Evidence, root: Exchange): { main: File; dialect: Dialect } {
  const name = nameOf(root.request.url);
  requireWholeBody(root, name);
  const parsed = parseFile(embeddedIn(evidence, root) ?? evidence.bytes(root), "root");
  if ("reason" in parsed) throw new Problem("not-a-contract", `${name} ${parsed.reason}.`);
  const document = objectOf(parsed.value);
  const dialect = dialectOf(document);
  if (!dialect) throw new Problem("not-a-contract", `${name} ${whatItIs(document)}.`);
  return { main: new Files(evidence, root, parsed).main, dialect };
}

/** Swagger UI for Express and NestJS serves the document only inside its set-up script. It keeps its lines. */
function embeddedIn(evidence: Evidence, root: Exchange): Uint8Array | undefined {
  if (!root.request.url.endsWith("/swagger-ui-init.js")) return undefined;
  const script = evidence.text(root);
  const start = script.indexOf(EMBEDDED.start) + EMBEDDED.start.length;
  const end = script.indexOf(EMBEDDED.end, start);
  if (start < EMBEDDED.start.length || end < 0) return undefined;
  return Buffer.from(script.slice(0, start).replace(/[^\n]+/g, "") + script.slice(start, end + EMBEDDED.end.length));
}

function nameOf(url: string): string {
  if (url.startsWith(UPLOAD_SCHEME)) return decodeURIComponent(url.slice(UPLOAD_SCHEME.length));
  return isLocal(url) ? decodeURIComponent(url.slice(url.lastIndexOf("/") + 1)) : url;
}

function requireWholeBody({ response, failure }: Exchange, name: string): void {
  if (!response) {
    const code = failure?.code === "refused" ? "refused-address" : "unreachable";
    throw new Problem(code, failure?.message ?? `${name} did not answer.`);
  }
  const { status, truncated } = response;
  if (status >= 300) {
    const mayPass = status >= 500 || status === 408 || status === 429;
    throw new Problem(mayPass ? "unreachable" : "not-a-contract", `${name} answered HTTP ${status}, not a document.`);
  }
  if (truncated === "size") throw tooLarge(name);
  if (truncated) {
    throw new Problem("unreachable", `${name} ${truncated === "time" ? "timed out" : "broke off"} before its end.`);
  }
}

function dialectOf({ openapi, swagger }: JsonObject): Dialect | undefined {
  const minor = /^3(?:\.([012])(?:[.-].*)?)?$/.exec(scalarText(openapi));
  if (minor) return `3.${minor[1] ?? 0}` as Dialect;
  return /^2(\.0){0,2}$/.test(scalarText(swagger)) ? "2.0" : undefined;
}

const scalarText = (value: unknown) =>
  typeof value === "string" || typeof value === "number" ? `${value}`.trim() : "";

function whatItIs(document: JsonObject): string {
  const info = objectOf(document.info ?? objectOf(document.collection).info);
  if (document.asyncapi) return "is an AsyncAPI document, not an OpenAPI one";
  if (document.swaggerVersion) return "is a Swagger 1.x document: convert it to Swagger 2.0 or OpenAPI 3";
  if (
    info._postman_id ||
    scalarText(info.schema).includes("postman.com") ||
    (Array.isArray(document.item) && isObject(document.info))
  ) {
    return "is a Postman collection: export or convert it to OpenAPI";
  }
  for (const field of ["openapi", "swagger"]) {
    const version = scalarText(document[field]);
    if (version) {
      return `has ${field}: ${JSON.stringify(version.slice(0, 40))}, which is not swagger 2.0 or openapi 3.0, 3.1 or 3.2`;
    }
  }
  return 'is not an OpenAPI document: it has no "openapi" or "swagger" version';
}
