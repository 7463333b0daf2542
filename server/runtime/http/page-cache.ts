import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from "node:http";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { LRUCache } from "lru-cache";
import { currentGrade } from "../../services/grade/host-grades";
import type { Runtime } from "../runtime";
import { acceptsGzip } from "./negotiation";

interface Page {
  headers: OutgoingHttpHeaders;
  plain: Buffer;
  gzip: Buffer;
}

const MAX_BYTES = 64 * 1024 * 1024;

/** Copies what is written to a response. Gives nothing when the response did not end well. */
function record(response: ServerResponse): Promise<Buffer | undefined> {
  const chunks: Buffer[] = [];
  for (const method of ["write", "end"] as const) {
    const original = response[method];
    response[method] = ((...args: unknown[]) => {
      const [chunk] = args;
      if (typeof chunk === "string" || chunk instanceof Uint8Array) chunks.push(Buffer.from(chunk));
      return Reflect.apply(original, response, args);
    }) as never;
  }
  return new Promise((resolve) =>
    response.once("close", () =>
      resolve(response.writableFinished && response.statusCode === 200 ? Buffer.concat(chunks) : undefined),
    ),
  );
}

/**
 * Hosts' pages as they were rendered, by receipt. A report never changes and the database is asked each time which
 * one is current, so nothing has to be told of a new grade.
 */
export class PageCache {
  readonly #pages = new LRUCache<string, Page>({
    maxSize: MAX_BYTES,
    sizeCalculation: (page) => page.plain.length + page.gzip.length,
  });

  constructor(private readonly runtime: Runtime) {}

  /** True when it has answered. Otherwise the page must be rendered, and is kept as it goes out. */
  async serve(host: string, request: IncomingMessage, response: ServerResponse): Promise<boolean> {
    const current = await currentGrade(this.runtime.db, host);
    if (!current) return false;
    const page = this.#pages.get(current.receiptId);
    if (!page) {
      request.headers["accept-encoding"] = "identity";
      this.runtime.background.add(this.#keep(host, current.receiptId, response));
      return false;
    }
    const compressed = acceptsGzip(request.headers["accept-encoding"]);
    const body = compressed ? page.gzip : page.plain;
    if (compressed) response.setHeader("content-encoding", "gzip");
    response.writeHead(200, { ...page.headers, "content-length": body.length }).end(body);
    return true;
  }

  async #keep(host: string, receiptId: string, response: ServerResponse): Promise<void> {
    if (response.destroyed) return;
    const plain = await record(response);
    // A page that failed after its status was sent lacks the id, and one that raced a new grade may show that.
    if (!plain?.includes(receiptId) || response.hasHeader("set-cookie") || this.#pages.has(receiptId)) return;
    if ((await currentGrade(this.runtime.db, host))?.receiptId !== receiptId) return;
    const {
      "content-length": _length,
      "transfer-encoding": _framing,
      connection: _,
      ...headers
    } = response.getHeaders();
    this.#pages.set(receiptId, { headers, plain, gzip: await promisify(gzip)(plain) });
  }
}
