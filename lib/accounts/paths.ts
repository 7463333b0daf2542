const HOME = "/dashboard";
const BASE = "http://assay.invalid";

/** Where to go after signing in: `next` if it is a path on this site, and otherwise the dashboard. */
export function returnPath(next: unknown): string {
  if (typeof next !== "string" || !next.startsWith("/")) return HOME;
  try {
    const { origin, pathname, search, hash } = new URL(next, BASE);
    // "/.//host" stays on this site as it is parsed, and leaves it when the result is parsed again.
    return origin === BASE && !pathname.startsWith("//") ? pathname + search + hash : HOME;
  } catch {
    return HOME;
  }
}

export const withReturn = (page: "/sign-in" | "/sign-up", next: string): string =>
  next === HOME ? page : `${page}?${new URLSearchParams({ next })}`;
