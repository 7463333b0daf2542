import { Problem } from "@/lib/errors";
import { objectOf, parseJson } from "@/lib/json";
import { Evidence } from "../../core/evidence";
import type { Transport } from "../../core/transport/types";
import { isMaskable } from "./maskable";
import type { CredentialSettings } from "./rows";

export const TOKEN_TIMEOUT_MS = 8000;
const MAX_REPLY_BYTES = 64 * 1024;
/** For a provider that does not say. */
const ASSUMED_SECONDS = 10 * 60;
const LONGEST_SECONDS = 24 * 60 * 60;

/** The errors of RFC 6749. Nothing else that a provider writes is repeated, since it may quote the secret. */
const KNOWN_ERROR = /^(invalid_(request|client|grant|scope)|unauthorized_client|unsupported_grant_type|access_denied)$/;

const formEncoded = (text: string) => new URLSearchParams({ "": text }).toString().slice(1);

function messageFor({ clientId = "", scope, audience, clientAuthentication }: CredentialSettings, secret: string) {
  const inBody = clientAuthentication === "body";
  const pair = Buffer.from(`${formEncoded(clientId)}:${formEncoded(secret)}`).toString("base64");
  const body = new URLSearchParams({
    grant_type: "client_credentials",
    ...(scope && { scope }),
    ...(audience && { audience }),
    ...(inBody && { client_id: clientId, client_secret: secret }),
  });
  const headers = {
    accept: "application/json",
    "content-type": "application/x-www-form-urlencoded",
    ...(!inBody && { authorization: `Basic ${pair}` }),
  };
  return { method: "POST", headers, body: body.toString() };
}

/** The client credentials grant. Its exchange is part of no receipt. */
export async function requestToken(
  transport: Transport,
  name: string,
  settings: CredentialSettings,
  secret: string,
): Promise<{ token: string; seconds: number }> {
  const url = settings.tokenUrl ?? "";
  let answer: Record<string, unknown> = {};
  const send = transport.open({ evidence: new Evidence(), signal: AbortSignal.timeout(TOKEN_TIMEOUT_MS) });
  const { response, failure } = await send({
    id: "token",
    url,
    ...messageFor(settings, secret),
    maxBytes: MAX_REPLY_BYTES,
    // A redirect would carry the secret in the body to wherever it pointed.
    mayFollow: () => false,
    onReply({ body }) {
      answer = objectOf(parseJson(new TextDecoder().decode(body)));
    },
  });

  const noToken = (cause: string) => new Problem("unreachable", `The credential "${name}" got no token: ${cause}`);
  if (!response) throw noToken(failure?.message ?? "");
  const { host } = new URL(url);
  const { access_token: token, expires_in: lifetime, error } = answer;
  if (response.status >= 300 || typeof token !== "string") {
    const reason = typeof error === "string" && KNOWN_ERROR.test(error) ? `(${error})` : "with no access_token";
    throw noToken(`${host} answered ${response.status} ${reason}.`);
  }
  if (!/^[!-~]+$/.test(token) || !isMaskable("authorization", token))
    throw noToken(`${host} gave one that is too short to be kept out of evidence, or that HTTP cannot send.`);
  return { token, seconds: Number(lifetime) > 0 ? Math.min(Number(lifetime), LONGEST_SECONDS) : ASSUMED_SECONDS };
}
