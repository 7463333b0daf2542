import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from "node:http";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { LRUCache } from "lru-cache";
import { currentGrade } from "../../services/grade/host-grades";
import { CALLER_HEADER } from "../request-context";
import type { Runtime } from "../runtime";
import { acceptsGzip } from "./negotiation";

const TOO_LARGE = "too large";
type Page = { headers: OutgoingHttpHeaders; plain: Buffer; gzip: Buffer } | typeof TOO_LARGE;

const MAX_BYTES = 64 * 2 ** 20;
const MAX_PAGE_BYTES = 2 * 2 ** 20;
const ENTRY_BYTES = 1024;

/** Next puts a page's metadata in its head, where link previews need it, only for such a client. */
const RENDERING_AGENT = "Assay (like Twitterbot)";

/** Copies what is written to a response. Gives nothing when the response did not end well. */
function record(response: ServerResponse): Promise<Buffer | typeof TOO_LARGE | undefined> {
  const chunks: Buffer[] = [];
  let length = 0;
  for (const method of ["write", "end"] as const) {
    const original = response[method];
    response[method] = ((...args: unknown[]) => {
      const [chunk] = args;
      if (length <= MAX_PAGE_BYTES && (typeof chunk === "string" || chunk instanceof Uint8Array)) {
        chunks.push(Buffer.from(chunk));
        length += Buffer.byteLength(chunk);
      }
      return Reflect.apply(original, response, args);
    }) as never;
  }
  return new Promise((resolve) =>
    response.once("close", () => {
      if (!response.writableFinished || response.statusCode !== 200) resolve(undefined);
      else resolve(length > MAX_PAGE_BYTES ? TOO_LARGE : Buffer.concat(chunks));
    }),
  );
}

/**
 * Hosts' pages, reports and badges as they were rendered, by receipt. A report never changes and the database is
 * asked each time which one is current, so nothing has to be told of a new grade.
 */
export class PageCache {
  readonly #pages = new LRUCache<string, Page>({
    maxSize: MAX_BYTES,
    sizeCalculation: (page) => ENTRY_BYTES + (page === TOO_LARGE ? 0 : page.plain.length + page.gzip.length),
  });

  constructor(private readonly runtime: Runtime) {}

  /** True when it has answered. Otherwise the page must be rendered, and is kept as it goes out. */
  async serve(host: string, variant: string, request: IncomingMessage, response: ServerResponse): Promise<boolean> {
    const current = await currentGrade(this.runtime.db, host);
    if (!current) return false;
    const key = `${current.receiptId} ${variant}`;
    const page = this.#pages.get(key);
    if (page === TOO_LARGE || response.destroyed) return false;
    if (!page) {
      // Everyone will be shown this rendering, so nothing that its first visitor sent may shape it.
      request.headers = {
        host: new URL(this.runtime.settings.url).host,
        "user-agent": RENDERING_AGENT,
        [CALLER_HEADER]: request.headers[CALLER_HEADER],
      };
      this.runtime.background.add(this.#keep(key, host, current.receiptId, response));
      return false;
    }
    const compressed = acceptsGzip(request.headers["accept-encoding"]);
    const body = compressed ? page.gzip : page.plain;
    if (compressed) response.setHeader("content-encoding", "gzip");
    response.writeHead(200, { ...page.headers, "content-length": body.length }).end(body);
    return true;
  }

  async #keep(key: string, host: string, receiptId: string, response: ServerResponse): Promise<void> {
    const plain = await record(response);
    if (plain === TOO_LARGE) this.#pages.set(key, plain);
    if (!Buffer.isBuffer(plain) || this.#pages.has(key) || response.hasHeader("set-cookie")) return;
    const { "transfer-encoding": _framing, connection: _connection, ...headers } = response.getHeaders();
    // A page that failed after its status was sent lacks the id, and one that raced a new grade may show that.
    if (String(headers["content-type"]).startsWith("text/html") && !plain.includes(receiptId)) return;
    if ((await currentGrade(this.runtime.db, host))?.receiptId !== receiptId) return;
    this.#pages.set(key, { headers, plain, gzip: await promisify(gzip)(plain) });
  }
}
