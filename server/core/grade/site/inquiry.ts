import { isProblem, type Problem } from "@/lib/errors";
import type { Exchange } from "@/lib/receipt/format";
import type { Evidence } from "../../evidence";
import type { Contract } from "../../openapi/model";
import { openDocument } from "../../openapi/open";
import { readContract } from "../../openapi/read";
import type { OutboundRequest } from "../../transport/types";
import { Reply } from "./reply";

export const REQUEST_BUDGET = 48;

const replies = new WeakMap<Exchange, Reply>();
const contracts = new WeakMap<Exchange, Contract>();

/**
 * Lets one piece of pure code both plan a run and read it. `ask` gives the recorded reply, or notes that the request
 * is wanted. The observer sends what is wanted and asks again until nothing is; the judge only reads.
 */
export class Inquiry {
  readonly wanted: OutboundRequest[] = [];
  /** Contracts whose further files are wanted. */
  readonly unfollowed: Exchange[] = [];
  readonly #asked = new Map<string, Reply>();
  #spent = 0;

  constructor(
    readonly evidence: Evidence,
    /** The contracts whose references have been followed so far; all of them, once a run is over. */
    private readonly followed?: Set<Exchange>,
  ) {}

  get waiting(): boolean {
    return this.wanted.length + this.unfollowed.length > 0;
  }

  /** What is left of the budget after everything asked so far. */
  get left(): number {
    return REQUEST_BUDGET - this.#spent;
  }

  get replies(): Reply[] {
    return [...this.#asked.values()];
  }

  ask(request: OutboundRequest): Reply {
    let reply = this.#asked.get(request.id);
    if (!reply) {
      reply = this.#recorded(request.id) ?? this.#want(request);
      this.#asked.set(request.id, reply);
      if (reply.pending || reply.sent) this.#spent += 1 + (reply.exchange.redirects?.length ?? 0);
    }
    return reply;
  }

  /** The contract in a reply, or why it is not one; undefined while its further files are wanted. */
  contractIn({ exchange }: Reply): Contract | Problem | undefined {
    try {
      if (this.followed && !this.followed.has(exchange)) {
        openDocument(this.evidence, exchange);
        this.unfollowed.push(exchange);
        return undefined;
      }
      if (!contracts.has(exchange)) contracts.set(exchange, readContract(this.evidence, exchange));
      return contracts.get(exchange);
    } catch (error) {
      if (isProblem(error)) return error;
      throw error;
    }
  }

  #recorded(id: string): Reply | undefined {
    const exchange = this.evidence.get(id);
    if (exchange && !replies.has(exchange)) replies.set(exchange, new Reply(exchange, this.evidence));
    return exchange && replies.get(exchange);
  }

  #want(request: OutboundRequest): Reply {
    this.wanted.push(request);
    const { id, url, method = "GET", headers = {} } = request;
    return new Reply({ id, request: { method, url, headers }, ms: 0 }, this.evidence, true);
  }
}
