import type { Readable } from "node:stream";
import request from "undici/lib/api/api-request.js";
import Client from "undici/lib/dispatcher/client.js";
import { certificateEndOf, dial } from "./dial";
import type { Route } from "./guard";

export interface Message {
  url: URL;
  method: string;
  headers: Record<string, string>;
  body?: string;
}

export interface Head {
  status: number;
  /** Names are lower-case, and a repeated header keeps each value. */
  fields: Record<string, string | string[] | undefined>;
  stream: Readable;
}

const MAX_HEADER_BYTES = 64 * 1024;

/** One kept-alive socket to an origin, which carries one request at a time. */
export class Connection {
  readonly #client: Client;
  readonly #ended = new AbortController();
  /** The last request went over a socket that was already open, which the server may have closed meanwhile. */
  wasReused = false;
  certificateExpiresAt: string | undefined;

  constructor(origin: URL, route: () => Promise<Route>) {
    this.#client = new Client(origin.origin, {
      // The exchange's own deadline covers these.
      headersTimeout: 0,
      bodyTimeout: 0,
      maxHeaderSize: MAX_HEADER_BYTES,
      connect: (_options, done) => {
        this.wasReused = false;
        route()
          .then((found) => dial(origin, found, this.#ended.signal))
          .then(
            (socket) => {
              this.certificateExpiresAt = certificateEndOf(socket);
              done(null, socket);
            },
            (error: Error) => done(error, null),
          );
      },
    });
  }

  get isReusable(): boolean {
    return !this.#client.destroyed && this.#client.stats.size === 0;
  }

  async send({ url, method, headers, body }: Message): Promise<Head> {
    this.wasReused = true;
    const reply = await request.call(this.#client, { path: url.pathname + url.search, method, headers, body });
    // A body that is left unread still fails when its socket is destroyed.
    return { status: reply.statusCode, fields: reply.headers, stream: reply.body.on("error", () => {}) };
  }

  /** Whatever is under way, from the look-up to the body, fails with `reason`. */
  destroy(reason: Error | null = null): void {
    this.#client.destroy(reason, () => {});
    this.#ended.abort();
  }
}
