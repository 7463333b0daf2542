import { setTimeout as sleep } from "node:timers/promises";
import { secondsFromNow } from "@/db/time";
import { Problem } from "@/lib/errors";
import type { Runtime } from "../../runtime/runtime";
import { type CredentialRow, sealOf, settingsOf } from "./rows";
import { requestToken, TOKEN_TIMEOUT_MS } from "./token-request";

/** Longer than any run, so that a token does not end in the middle of one. */
const MARGIN_SECONDS = 120;
const CLAIM_SECONDS = TOKEN_TIMEOUT_MS / 1000 + 2;
const POLL_MS = 50;

/** The renewals under way in this process, by the secret and token that they started from. */
const renewals = new WeakMap<Runtime, Map<string, Promise<string>>>();

const tokenSealOf = (credential: CredentialRow) => `token of ${sealOf(credential)}`;

/** Its row, for as long as nobody replaces its secret. */
const rowOf = ({ db }: Runtime, { id, secret }: CredentialRow) =>
  db.updateTable("credentials").where("id", "=", id).where("secret", "=", secret);

async function fetchAndKeep(runtime: Runtime, credential: CredentialRow): Promise<string> {
  const { transport, vault, now } = runtime;
  const asked = now();
  let kept = {};
  try {
    const secret = vault.open(credential.secret, sealOf(credential));
    const { token, seconds } = await requestToken(transport, credential.name, settingsOf(credential), secret);
    kept = {
      token: vault.seal(token, tokenSealOf(credential)),
      token_fetched_at: asked,
      token_stale_at: new Date(asked.getTime() + Math.max(seconds - MARGIN_SECONDS, seconds / 2) * 1000),
    };
    return token;
  } finally {
    await rowOf(runtime, credential)
      .set({ ...kept, token_claimed_until: null })
      .execute();
  }
}

/** One process fetches and the others wait for its token, since some providers end a token when they give the next. */
async function renewed(runtime: Runtime, credential: CredentialRow): Promise<string> {
  for (;;) {
    const { numUpdatedRows } = await rowOf(runtime, credential)
      .set({ token_claimed_until: secondsFromNow(CLAIM_SECONDS) })
      .where("token", "is not distinct from", credential.token)
      .where((row) =>
        row.or([row("token_claimed_until", "is", null), row("token_claimed_until", "<", secondsFromNow(0))]),
      )
      .executeTakeFirst();
    if (numUpdatedRows > 0) return fetchAndKeep(runtime, credential);

    const { token } = await runtime.db
      .selectFrom("credentials")
      .select("token")
      .where("id", "=", credential.id)
      .where("secret", "=", credential.secret)
      .executeTakeFirstOrThrow(
        () => new Problem("conflict", `The credential "${credential.name}" changed as the run began.`),
      );
    if (token && !Buffer.from(credential.token ?? []).equals(token))
      return runtime.vault.open(token, tokenSealOf(credential));
    await sleep(POLL_MS);
  }
}

export async function accessToken(runtime: Runtime, credential: CredentialRow, renew: boolean): Promise<string> {
  const { secret, token, token_stale_at } = credential;
  if (token && !renew && Number(token_stale_at) > runtime.now().getTime())
    return runtime.vault.open(token, tokenSealOf(credential));

  const underWay = renewals.get(runtime) ?? new Map<string, Promise<string>>();
  const key = Buffer.concat([secret, token ?? Buffer.of()]).toString("base64");
  const renewal = underWay.get(key) ?? renewed(runtime, credential).finally(() => underWay.delete(key));
  renewals.set(runtime, underWay.set(key, renewal));
  return renewal;
}
