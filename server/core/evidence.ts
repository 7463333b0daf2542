import { createHash } from "node:crypto";
import type { Digest, Exchange } from "@/lib/receipt/format";

export const digestOf = (content: Uint8Array | string): Digest =>
  `sha256:${createHash("sha256").update(content).digest("hex")}`;

const decoder = new TextDecoder();
const NO_BYTES = new Uint8Array();

/** The address that answered, after redirects. */
export const finalUrl = (exchange: Exchange): string => exchange.redirects?.at(-1)?.location ?? exchange.request.url;

/** All that a judge may look at: exchanges by id, and each distinct body once. */
export class Evidence {
  readonly #exchanges: Map<string, Exchange>;

  constructor(
    exchanges: Exchange[] = [],
    readonly bodies = new Map<Digest, Uint8Array>(),
  ) {
    this.#exchanges = new Map(exchanges.map((exchange) => [exchange.id, exchange]));
  }

  /** Ordered by id, so that the order in which replies arrived can never change a result. */
  get exchanges(): Exchange[] {
    return [...this.#exchanges.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
  }

  get(id: string): Exchange | undefined {
    return this.#exchanges.get(id);
  }

  bytes(exchange: Exchange): Uint8Array {
    return (exchange.response && this.bodies.get(exchange.response.body)) ?? NO_BYTES;
  }

  text(exchange: Exchange): string {
    return decoder.decode(this.bytes(exchange));
  }

  store(body: Uint8Array): Digest {
    const digest = digestOf(body);
    if (!this.bodies.has(digest)) this.bodies.set(digest, body);
    return digest;
  }

  add(exchange: Exchange): Exchange {
    this.#exchanges.set(exchange.id, exchange);
    return exchange;
  }

  absorb(other: Evidence): void {
    for (const exchange of other.#exchanges.values()) this.add(exchange);
    for (const [digest, body] of other.bodies) if (!this.bodies.has(digest)) this.bodies.set(digest, body);
  }

  /** Records bytes that came from a file or an upload, so that a judge reads them like any reply. */
  addLocal(id: string, url: string, body: Uint8Array): Exchange {
    return this.add({
      id,
      request: { method: "READ", url, headers: {} },
      response: { status: 200, headers: {}, body: this.store(body) },
      ms: 0,
    });
  }
}
