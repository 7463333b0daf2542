import type { Exchange } from "@/lib/receipt/format";
import type { Evidence } from "../evidence";

/** Requests that may still be sent. Every redirect and every retry takes one. */
export interface Budget {
  left: number;
}

export interface OutboundRequest {
  /** The id of the exchange that records it. */
  id: string;
  url: string;
  /** GET unless given. */
  method?: string;
  headers?: Record<string, string>;
  body?: string;
  /** The cap on the body after decompression; 2 MiB unless given. */
  maxBytes?: number;
  /** One deadline for connecting, every redirect and the last byte; 10 s unless given. */
  timeoutMs?: number;
  /** A redirect that this turns down is not followed, and is itself the response. All are followed unless given. */
  mayFollow?: (location: URL) => boolean;
  /** Leaves out the run's credentials, to see what a caller with no key gets. */
  anonymous?: boolean;
  /** For an event stream that the server keeps open: reading stops, untruncated, once this accepts the body so far. */
  isComplete?: (body: Uint8Array, headers: Record<string, string>) => boolean;
  budget?: Budget;
  /** It neither waits out a `Retry-After` nor starts a pause: that reply is what it is after, or it must be sent anyway. */
  unpaced?: boolean;
  /** A reply of such a status is the answer, even if its `Retry-After` invites another try. Later requests still wait. */
  finalStatuses?: number[];
  /**
   * Sees the reply with its own secrets still in it, for a caller that must send one back. The run's credentials are
   * replaced even here: an expectation that could match against their echo would read them out piece by piece.
   */
  onReply?: (reply: { headers: Record<string, string>; body: Uint8Array }) => void;
}

export interface RunOptions {
  /** Where the run's exchanges are recorded. */
  evidence: Evidence;
  /** Sent to these origins alone, and replaced by placeholders wherever they appear in evidence. */
  credentials?: { origins: string[]; headers: Record<string, string> };
  /** Ends the run: requests under way and later ones are recorded as timed out. */
  signal?: AbortSignal;
  onExchange?: (exchange: Exchange) => void;
}

/** Never rejects because of what a target or an address does: that is an exchange with a `failure`. */
export type Send = (request: OutboundRequest) => Promise<Exchange>;

export interface Standing {
  /** Why it would be refused. A name that does not resolve is not. */
  refusal?: string;
  /** The `allow` list has its name, or every address that it would be reached at. */
  isAllowed: boolean;
}

export interface Transport {
  /** Starts a run, whose `send` records each exchange. */
  open(options: RunOptions): Send;
  /**
   * For a `host[:port]` typed with no scheme: https, unless it is an allowed private host that does not speak TLS.
   * Sends no HTTP request.
   */
  schemeFor(host: string): Promise<"http" | "https">;
  /** What the guard makes of an address as it resolves now. Connects to nothing. */
  check(url: URL): Promise<Standing>;
  /** A name's TXT records, each in one piece. Undefined when DNS did not answer. */
  textRecords(name: string): Promise<string[] | undefined>;
  close(): Promise<void>;
}

export interface TransportOptions {
  /** Hosts, `host:port`s and CIDRs that may be reached though private. */
  allow?: string[];
  /** Host names served by a loopback listener of our own, and its port. Opens the guard to nothing else. */
  bundled?: Record<string, number>;
  /**
   * It serves a server's many unrelated runs, each of a request or a few at a time. A path that hangs, or asks for a
   * pause, must then hold up no monitor of another path.
   */
  unrelatedRuns?: boolean;
  /** Every address of a host name; the system's resolver unless given. */
  resolve?: (hostname: string) => Promise<string[]>;
  /** As `resolveTxt` of node:dns, which it is unless given. */
  resolveText?: (name: string) => Promise<string[][]>;
}
