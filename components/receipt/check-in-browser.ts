import { Problem } from "@/lib/errors";
import { readKeySet, type Verification, verifyReceipt } from "@/lib/receipt/verify";

export const KEYS_PATH = "/.well-known/jwks.json";

export async function fetchJson(path: string, what: string): Promise<unknown> {
  const value = await fetch(path, { cache: "no-cache" })
    .then((response) => (response.ok ? response.json() : undefined))
    .catch(() => undefined);
  if (!value) throw new Problem("unavailable", `${what} could not be fetched, so nothing was checked.`);
  return value;
}

/** Against the keys that this server publishes. */
export async function checkInBrowser(receipt: unknown): Promise<Verification> {
  // Without WebCrypto every digest would seem not to hold.
  if (!isSecureContext) {
    throw new Problem(
      "unavailable",
      "A browser checks signatures only over https or on localhost: use `assay rejudge`.",
    );
  }
  return verifyReceipt(receipt, readKeySet(await fetchJson(KEYS_PATH, "This server's keys")));
}
