export const RECEIPT_FORMAT = "assay-receipt/1";

export type Digest = `sha256:${string}`;

export type FailureCode =
  /** The guard would not connect: the address, scheme or credentials in the URL. */
  | "refused"
  /** No such host, a refused or reset connection, or a reply that is not HTTP. */
  | "unreachable"
  | "tls"
  | "timeout"
  | "redirects"
  /** Not sent: the run's request budget was spent, or the origin's `Retry-After` was too far off. */
  | "not-sent";

/** One request and what came of it. Header names are lower-case, and secrets are already placeholders. */
export interface Exchange {
  /** Unique within a run, and the same on every run that asks the same thing. Findings point to it. */
  id: string;
  request: { method: string; url: string; headers: Record<string, string>; body?: Digest };
  /** The redirects that were followed, in order; `location` is absolute. */
  redirects?: { status: number; location: string }[];
  /** Exactly one of `response` and `failure` is present. */
  response?: {
    status: number;
    headers: Record<string, string>;
    /** Of the body after decompression. */
    body: Digest;
    /** The body is only the start of what was sent: it passed the size cap or the deadline, or broke off. */
    truncated?: "size" | "time" | "broken";
    /** When the TLS certificate of the server that answered ends, as an ISO time. */
    certificateExpiresAt?: string;
  };
  /** `message` is one sentence that names the cause. */
  failure?: { code: FailureCode; message: string };
  /** Whole milliseconds from sending to the last byte, without time spent queueing. */
  ms: number;
}

export interface ReceiptBody<Input = unknown, Result = unknown> {
  kind: string;
  issuedAt: string;
  /** Null for a local run. */
  issuer: string | null;
  commit: string;
  judge: string;
  input: Input;
  result: Result;
  evidenceDigest: Digest;
  previous: Digest | null;
}

export interface Signature {
  kid: string;
  value: string;
}

export interface Receipt<Input = unknown, Result = unknown> {
  format: typeof RECEIPT_FORMAT;
  body: ReceiptBody<Input, Result>;
  digest: Digest;
  signature: Signature | null;
  evidence: Exchange[];
  /** Base64, by digest. */
  bodies: Record<Digest, string>;
}

export interface PublicKey {
  kty: "OKP";
  crv: "Ed25519";
  x: string;
  kid: string;
  alg?: string;
  use?: string;
}

export interface KeySet {
  keys: PublicKey[];
}

export const receiptId = (digest: Digest): string => digest.slice("sha256:".length, "sha256:".length + 32);

export const signedText = (digest: Digest): string => `${RECEIPT_FORMAT}\n${digest}`;

export const bodiesNamedBy = (exchanges: Exchange[]): Set<Digest> =>
  new Set(exchanges.flatMap(({ request, response }) => [request.body ?? [], response?.body ?? []].flat()));
