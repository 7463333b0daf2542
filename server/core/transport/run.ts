import { toUSVString } from "node:util";
import { Problem } from "@/lib/errors";
import type { Exchange } from "@/lib/receipt/format";
import { Failure } from "./failure";
import { sendableHeaders, withoutHeaders } from "./headers";
import { Redactor } from "./redactor";
import { isCredentialHeader, placeholderFor, secretsIn } from "./secrets";
import { type Run, Trip } from "./trip";
import type { RunOptions, Send } from "./types";

function originOf(text: string): string {
  if (URL.canParse(text)) return new URL(text).origin;
  throw new Problem("bad-input", "Credentials need the full address of the origin that they are for.");
}

function withoutUserInfo(url: URL): string {
  const bare = new URL(url);
  bare.username = bare.password = "";
  return bare.href;
}

function recordedUrl(text: string, url: URL | undefined): string {
  // A password with an unescaped "/" or "#" is what often keeps an address from parsing.
  if (!url) return text.replace(/^([^/]*\/\/)?.*@/s, "$1");
  return url.username || url.password ? withoutUserInfo(url) : text;
}

/** The `send` of one run: each request makes its trip, and is recorded with its secrets replaced. */
export function openRun({ evidence, credentials, onExchange }: RunOptions, shared: Omit<Run, "credentialsFor">): Send {
  const secretHeaders = sendableHeaders(credentials?.headers);
  const trusted = new Set(credentials?.origins.map(originOf));
  const placeholders = Object.fromEntries(Object.keys(secretHeaders).map((name) => [name, placeholderFor(name)]));
  const runRedactor = new Redactor(secretsIn(secretHeaders));
  const run: Run = { ...shared, credentialsFor: (url) => (trusted.has(url.origin) ? secretHeaders : undefined) };

  return async (request) => {
    const method = request.method?.toUpperCase() ?? "GET";
    const headers = sendableHeaders(request.headers);
    const url = URL.canParse(request.url) ? new URL(request.url) : undefined;
    const shownUrl = recordedUrl(request.url, url);
    const trip = new Trip(request, run);
    const reply = url
      ? await trip.follow({ url, method, headers, body: request.body })
      : new Failure("refused", `${JSON.stringify(shownUrl)} is not a valid address.`);

    const ownSecrets = secretsIn(withoutHeaders(headers, (name) => !isCredentialHeader(name)));
    const redact = runRedactor.with([...ownSecrets, ...trip.cookies]);
    const hadCredentials = url && !request.anonymous && trusted.has(url.origin);
    const exchange: Exchange = {
      id: toUSVString(request.id),
      request: {
        method,
        url: redact.text(shownUrl),
        headers: { ...(hadCredentials && placeholders), ...redact.headers(headers) },
        ...(request.body !== undefined && { body: evidence.store(redact.body(Buffer.from(request.body))) }),
      },
      ms: Math.round(trip.ms),
    };
    if (trip.redirects.length > 0) {
      exchange.redirects = trip.redirects.map(({ status, location }) => ({
        status,
        location: redact.text(withoutUserInfo(location)),
      }));
    }
    if (reply instanceof Failure) {
      exchange.failure = { code: reply.code, message: redact.text(reply.message) };
    } else {
      const { bytes, truncated } = reply.body;
      request.onReply?.({
        headers: Object.fromEntries(
          Object.entries(reply.headers).map(([name, value]) => [name, runRedactor.text(value)]),
        ),
        body: runRedactor.body(bytes, truncated !== undefined),
      });
      exchange.response = {
        status: reply.status,
        headers: redact.headers(reply.headers),
        body: evidence.store(redact.body(bytes, truncated !== undefined)),
        ...(truncated && { truncated }),
        ...(trip.certificateExpiresAt && { certificateExpiresAt: trip.certificateExpiresAt }),
      };
    }
    evidence.add(exchange);
    onExchange?.(exchange);
    return exchange;
  };
}
