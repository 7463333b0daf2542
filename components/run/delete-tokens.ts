// A token stays out of the report's address, which its maker may well pass on.
const keyOf = (receiptId: string) => `assay:delete:${receiptId}`;
const FRAGMENT = "#delete=";

export const deleteLink = (receiptId: string, token: string) => `${location.origin}/r/${receiptId}${FRAGMENT}${token}`;

/** Returns what to append to the report's path: nothing, unless this browser refuses to store the token. */
export function keepDeleteToken(receiptId: string, token: string): string {
  try {
    localStorage.setItem(keyOf(receiptId), token);
    return "";
  } catch {
    return FRAGMENT + token;
  }
}

export function findDeleteToken(receiptId: string): string | null {
  if (location.hash.startsWith(FRAGMENT)) return location.hash.slice(FRAGMENT.length);
  try {
    return localStorage.getItem(keyOf(receiptId));
  } catch {
    return null;
  }
}
