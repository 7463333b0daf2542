import type { FailureCode } from "@/lib/receipt/format";

/** Why an exchange has no response. Thrown inside the transport, and recorded rather than passed on. */
export class Failure extends Error {
  constructor(
    readonly code: FailureCode,
    message: string,
  ) {
    super(message);
  }
}

export const runEnded = (url: URL): Failure => new Failure("timeout", `The run ended before ${url.host} answered.`);

export const timedOut = (url: URL, timeoutMs: number): Failure =>
  new Failure("timeout", `${url.host} did not answer within ${Number((timeoutMs / 1000).toFixed(2))} s.`);

export function errorCode(error: unknown): string {
  // Of several addresses tried, the first was the preferred one.
  if (error instanceof AggregateError) return errorCode(error.errors[0]);
  if (!(error instanceof Error)) return "";
  return "code" in error && typeof error.code === "string" ? error.code : error.name;
}

export const wasReset = (error: unknown): boolean => /^(ECONNRESET|EPIPE|UND_ERR_SOCKET)$/.test(errorCode(error));

const CAUSES: [errorCode: RegExp, code: FailureCode, cause: string][] = [
  [/^ECONNREFUSED$/, "unreachable", "refused the connection"],
  [/^(E(HOST|NET)(UNREACH|DOWN)|EADDRNOTAVAIL)$/, "unreachable", "cannot be reached from this network"],
  [/^ETIMEDOUT$/, "timeout", "did not accept a connection in time"],
  [/^CERT_HAS_EXPIRED$/, "tls", "has an expired TLS certificate"],
  [/^CERT_NOT_YET_VALID$/, "tls", "has a TLS certificate that is not valid yet"],
  [/ALTNAME|HOSTNAME_MISMATCH/, "tls", "has a TLS certificate for another name"],
  [/SELF_SIGNED/, "tls", "has a self-signed TLS certificate"],
  [/CERT|^UNABLE_TO_|^INVALID_(CA|PURPOSE)$/, "tls", "has a TLS certificate that could not be verified"],
  [/WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG/, "tls", "does not speak TLS, so it may need an http:// address"],
  [/^(ERR_(SSL|TLS)_|EPROTO$)/, "tls", "did not complete the TLS handshake"],
  [/^UND_ERR_HEADERS_OVERFLOW$/, "unreachable", "sent more headers than Assay reads"],
  [/^(HPE_|HTTPParserError$|ERR_ASSERTION$)/, "unreachable", "sent a reply that is not valid HTTP"],
];

/** In our own words, because the system's messages name the address that a host resolved to. */
export function failureOf(error: unknown, url: URL): Failure {
  if (error instanceof Failure) return error;
  if (wasReset(error)) return new Failure("unreachable", `${url.host} closed the connection without answering.`);
  const found = errorCode(error);
  const [, code, cause] = CAUSES.find(([pattern]) => pattern.test(found)) ?? [];
  return new Failure(code ?? "unreachable", `${url.host} ${cause ?? `could not be reached (${found})`}.`);
}
