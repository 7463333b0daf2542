import { Problem } from "@/lib/errors";
import { readKeySet, type Verification, verifyReceipt } from "@/lib/receipt/verify";

export const KEYS_PATH = "/.well-known/jwks.json";

export async function fetchJson(path: string, what: string): Promise<unknown> {
  const response = await fetch(path, { cache: "no-cache" }).catch(() => undefined);
  if (!response?.ok) throw new Problem("unavailable", `${what} could not be fetched, so nothing was checked.`);
  return response.json();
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
