import type { Settings } from "../settings";

/** For every response. Next starts each page with inline scripts, and in development evaluates code as well. */
export function securityHeaders({ url }: Settings, dev: boolean): Map<string, string> {
  const policy = [
    "default-src 'self'",
    `script-src 'self' 'unsafe-inline'${dev ? " 'unsafe-eval'" : ""}`,
    "style-src 'self' 'unsafe-inline'",
    // A badge's address is the public one, which may not be the address that the page was opened at.
    `img-src 'self' data: ${url}`,
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ];
  const headers = new Map([
    ["content-security-policy", policy.join("; ")],
    ["x-content-type-options", "nosniff"],
    // An unlisted report's address is all that keeps it unlisted.
    ["referrer-policy", "same-origin"],
  ]);
  if (url.startsWith("https:")) headers.set("strict-transport-security", "max-age=31536000");
  return headers;
}
